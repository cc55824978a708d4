// Internal. Kociemba's (1992) two-phase algorithm, for any puzzle that has phases.
#pragma once

#include <functional>
#include <optional>

#include "engine/base/result.hpp"
#include "heuristics/twisty/phases.hpp"
#include "heuristics/twisty/twisty_heuristic.hpp"

namespace loyd::twisty {

struct PhaseHeuristics {
  const Phases& phases;
  const TwistyHeuristic& first;
  const TwistyHeuristic& second;
};

/// Tries ever longer solutions of the first phase, each with the shortest second phase, and so
/// finds ever shorter solutions of the whole. Images and inverses of the start take turns with it.
/// It runs on one thread until a limit is reached, or until the first phase is as long as the best
/// solution. `on_solution` is given each solution that is shorter than `to_beat` and than the last,
/// in the moves of the puzzle, and returns whether to go on.
Counters search_in_phases(const DerivedPuzzle& derived, const PhaseHeuristics& heuristics,
                          const State& start, std::optional<int> to_beat, const Limits& limits,
                          const std::function<bool(const MoveList&)>& on_solution);

}  // namespace loyd::twisty
