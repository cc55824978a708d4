// Internal. A TileTask in the terms of the engine's concepts.
#pragma once

#include "loyd/engine/search.hpp"
#include "loyd/tools/solver/tile_search.hpp"

namespace loyd {

/// The domain and the start, and a tracer that unpacks boards.
template <int Capacity>
struct PackedTask {
  TileDomain<Capacity> domain;
  TileState<Capacity> start;
  Tracer<TileDomain<Capacity>> trace;

  explicit PackedTask(const TileTask& task) : domain(task.puzzle), start(domain.state(task.homes)) {
    if (!task.trace) return;
    trace = [&task](const Expansion<TileState<Capacity>, int>& step) {
      task.trace(step.template as<Homes, int>([&](const TileState<Capacity>& state) {
        return state.board.unpack(task.puzzle.size.cells());
      }));
    };
  }

  /// Runs any algorithm but beam search and those that are `Omitted`. For iddfs the estimate is
  /// zero and every move costs 1, so IDA* does the same work and iddfs need not be compiled.
  template <Algorithm... Omitted, class H>
  [[nodiscard]] TileResult run(const H& heuristic, Method method, const Control& control) const {
    if (method.algorithm == Algorithm::iddfs) method.algorithm = Algorithm::idastar;
    return search_without<Algorithm::iddfs, Algorithm::beam, Omitted...>(domain, heuristic, start,
                                                                         method, control, trace);
  }
};

}  // namespace loyd
