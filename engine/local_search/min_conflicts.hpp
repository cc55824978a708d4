// Internal, exported. Min-conflicts repair (Minton, Johnston, Philips and Laird, 1992).
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/local_search/restarts.hpp"

namespace loyd {

struct RepairOptions {
  double noise = 0.02;  ///< The share of steps that give a random value, to leave a local minimum.
};

/// One of the values, the present one included, that leave `variable` in the fewest conflicts.
template <Repairable P>
[[nodiscard]] Change least_conflicting(LocalSearchRun<P>& walk, std::uint32_t variable) {
  const P& problem = walk.problem();
  if constexpr (requires { problem.best_change(variable, walk.random()); }) {
    if (const std::optional<Change> change = problem.best_change(variable, walk.random())) {
      return *change;
    }
  }
  BestMoveSelector<Change, typename P::Cost> best;
  for (std::uint32_t value = 0; value < problem.value_count(); ++value) {
    best.offer({variable, value}, walk.evaluate_move({variable, value}), walk.random());
  }
  return best.move();
}

/// Each step draws a variable that is in conflict, and gives it a least conflicting value.
template <Repairable P>
[[nodiscard]] LocalResultOf<P> min_conflicts(const P& problem, const RunOptions& runs = {},
                                             const RepairOptions& options = {},
                                             const Control& control = {}) {
  return with_restarts(problem, runs, control, 0, [&](LocalSearchRun<P>& walk) {
    Random& random = walk.random();
    while (walk.next_step()) {
      const std::span<const std::uint32_t> conflicted = walk.problem().conflicted();
      const std::uint32_t variable = conflicted[random.below(conflicted.size())];
      const Change change = random.fraction() < options.noise
                                ? Change{variable, random.below(problem.value_count())}
                                : least_conflicting(walk, variable);
      walk.take(change, walk.evaluate_move(change));
    }
  });
}

}  // namespace loyd
