// Internal. Runs any algorithm on one board, with any heuristic, in either metric.
#pragma once

#include <functional>

#include "engine/base/result.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::solver {

using TileResult = Result<tiles::TileMove, int>;

struct TileSearchRequest {
  tiles::Puzzle puzzle;
  tiles::TileAtCell start;  ///< It must be solvable.
  Method method;
  std::function<void(const Expansion<tiles::TileAtCell, int>&)> trace = {};
  /// For BAE*: the heuristic of the reversed problem, whose goal is `start`.
  std::shared_ptr<const TileHeuristic> to_start = {};
};

/// Unpacks the boards of the tile domain `D` for the problem's trace. The tracer refers to the
/// problem.
template <class D>
[[nodiscard]] Tracer<D> tracer_of(const TileSearchRequest& problem) {
  if (!problem.trace) return {};
  return [&problem](const Expansion<typename D::State, int>& step) {
    problem.trace(step.template as<tiles::TileAtCell, int>(
        [&](const D::State& state) { return state.board.unpack(problem.puzzle.size.cells()); }));
  };
}

/// Runs a best-first, beam or bidirectional search. An algorithm that uses no heuristic must be
/// given the heuristic "zero".
[[nodiscard]] TileResult run_storing_algorithm(const TileSearchRequest& problem,
                                               const TileHeuristic& heuristic,
                                               const Control& control);

}  // namespace loyd::solver
