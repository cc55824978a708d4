// Internal. A TileTask in the terms of the engine's concepts.
#pragma once

#include "engine/search/search.hpp"
#include "tools/solver/optimal/tile_search.hpp"

namespace loyd::solver {

/// The domain and the start, and a tracer that unpacks boards.
template <int Capacity>
struct PackedTask {
  tiles::TileDomain<Capacity> domain;
  tiles::TileState<Capacity> start;
  Tracer<tiles::TileDomain<Capacity>> trace;

  explicit PackedTask(const TileTask& task)
      : domain(task.puzzle),
        start(domain.state(task.homes)),
        trace(tracer_of<tiles::TileDomain<Capacity>>(task)) {}

  /// Runs any algorithm that stores nodes, except beam search and those that are `Omitted`.
  template <Algorithm... Omitted, class H>
  [[nodiscard]] TileResult run(const H& heuristic, const Method& method,
                               const Control& control) const {
    return search_without<Algorithm::idastar, Algorithm::iddfs, Algorithm::beam, Omitted...>(
        domain, heuristic, start, method, control, trace);
  }
};

}  // namespace loyd::solver
