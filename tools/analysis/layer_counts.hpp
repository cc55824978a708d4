// Internal. The number of states at each distance from the goal.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/puzzle.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::analysis {

/// Gets a distance and its number of states. Returns whether to go on.
using LayerVisitor = std::function<bool(int, std::uint64_t)>;

/// Throws Fault::limit or Fault::stopped.
void count_tile_layers(const tiles::Puzzle& puzzle, const Control& control,
                       const LayerVisitor& visit);

/// `visit` must stop at the distance `last`, if it has not stopped before. The options and the
/// control have the same limits. Throws Fault::limit or Fault::stopped.
void count_twisty_layers(const TwistyPuzzle& puzzle, int last, solver::SolverContext& context,
                         const SolveOptions& options, const Control& control,
                         const LayerVisitor& visit);

}  // namespace loyd::analysis
