// Internal. Runs the local search that a strategy names, with settings that suit the problem's
// size.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/local_search/annealing.hpp"
#include "engine/local_search/hill_climbing.hpp"
#include "engine/local_search/min_conflicts.hpp"
#include "engine/local_search/tabu_search.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {

/// `from_random` is for the searches that start anywhere, and `from_greedy` for those that repair.
template <HasMoveList P, Repairable R>
[[nodiscard]] LocalResultOf<P> search_locally(const P& from_random, const R& from_greedy,
                                              const CspStrategy& strategy, RepairOptions repair,
                                              const Control& control) {
  const std::uint64_t variables = from_greedy.variable_count();
  const std::uint64_t moves = variables * from_greedy.value_count();
  const auto runs = [&](std::uint64_t usual_steps) {
    return RunOptions{.seed = strategy.seed,
                      .restarts = strategy.trials
                                      ? *strategy.trials - 1
                                      : strategy.restarts.value_or(RunOptions::kEndless),
                      .steps = strategy.steps.value_or(usual_steps),
                      .lengthen = !strategy.steps && !strategy.trials,
                      .all_runs = strategy.trials.has_value()};
  };
  // After so many draws, a given move has been missed once in 20,000 times.
  const ClimbOptions climb{.sideways = strategy.sideways, .patience = 10 * moves};
  switch (strategy.technique) {
    case CspAlgorithm::hill_climbing:
      return steepest_climb(from_random, runs(RunOptions::kEndless), climb, control);
    case CspAlgorithm::first_choice:
      return first_choice_climb(from_random, runs(RunOptions::kEndless), climb, control);
    case CspAlgorithm::annealing:
      return anneal(from_random, runs(std::min<std::uint64_t>(200 * moves, 500'000'000)),
                    strategy.annealing, control);
    case CspAlgorithm::tabu:
      return tabu_search(from_greedy, runs(1000 + (100 * variables)), {}, control);
    default:
      return min_conflicts(from_greedy, runs(1000 + (100 * variables)), repair, control);
  }
}

}  // namespace loyd::csp
