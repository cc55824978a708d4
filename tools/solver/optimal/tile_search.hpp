// Internal. The algorithms that store nodes, with any heuristic, in either metric.
#pragma once

#include <functional>

#include "engine/base/result.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::solver {

using TileResult = Result<tiles::TileMove, int>;

struct TileTask {
  tiles::Puzzle puzzle;
  tiles::TileAtCell homes;  ///< Solvable.
  Method method;
  std::function<void(const Expansion<tiles::TileAtCell, int>&)> trace = {};
};

/// Unpacks the boards of the tile domain `D` for the task's trace. The tracer refers to the task.
template <class D>
[[nodiscard]] Tracer<D> tracer_of(const TileTask& task) {
  if (!task.trace) return {};
  return [&task](const Expansion<typename D::State, int>& step) {
    task.trace(step.template as<tiles::TileAtCell, int>(
        [&](const D::State& state) { return state.board.unpack(task.puzzle.size.cells()); }));
  };
}

/// An algorithm that uses no heuristic must be given an estimate of zero. In the multi-tile metric
/// the path is made of slides.
[[nodiscard]] TileResult search_tiles(const TileTask& task, const TileHeuristic& estimate,
                                      const Control& control);

}  // namespace loyd::solver
