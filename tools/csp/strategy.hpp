// Internal. Which search is to place queens or colour a graph, and with what settings.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/csp/backtracker.hpp"
#include "engine/local_search/annealing.hpp"
#include "engine/local_search/hill_climbing.hpp"
#include "engine/local_search/repair.hpp"

namespace loyd::csp {

enum class CspAlgorithm : std::uint8_t {
  automatic,
  hill_climbing,
  first_choice,
  annealing,
  min_conflicts,
  tabu,
  backtracking,
};

inline constexpr std::array<std::string_view, 7> kTechniqueNames{
    "auto", "hill-climbing", "first-choice", "annealing", "min-conflicts", "tabu", "backtracking"};

[[nodiscard]] constexpr std::string_view technique_name(CspAlgorithm technique) {
  return kTechniqueNames[static_cast<int>(technique)];
}

[[nodiscard]] constexpr bool is_local(CspAlgorithm technique) {
  return technique != CspAlgorithm::automatic && technique != CspAlgorithm::backtracking;
}

struct CspStrategy {
  CspAlgorithm technique = CspAlgorithm::automatic;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> restarts = {};  ///< By default, restart until a run succeeds.
  std::optional<std::uint64_t> steps = {};     ///< The limit of a run. By default, runs grow.
  std::optional<std::uint64_t> trials = {};    ///< Make exactly this many runs.
  std::uint64_t sideways = 0;
  AnnealOptions annealing = {};
  BacktrackOptions backtracking = {};
};

/// Runs the local search that `strategy` names, with settings that suit the size of the problem.
/// Min-conflicts and tabu search use `from_greedy`, and the others use `from_random`.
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
  // This many random draws miss a given move with a probability of 1 in 20,000.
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
