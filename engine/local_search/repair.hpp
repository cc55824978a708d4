// Internal, exported. The searches that repair conflicts: min-conflicts (Minton, Johnston, Philips
// and Laird, 1992) and tabu search (Hertz and de Werra, 1987).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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

/// A variable may not return to a value for a random number of steps below `spread`, and
/// `per_conflicted` more for each variable in conflict. The defaults are Galinier and Hao's (1999).
struct TabuOptions {
  std::uint32_t spread = 10;
  double per_conflicted = 0.6;
};

/// Each step makes the best change to any variable in conflict, even if it raises the cost. A tabu
/// change is allowed only if it gives the best state yet. The search needs 8 bytes for each value
/// of each variable.
template <Repairable P>
[[nodiscard]] LocalResultOf<P> tabu_search(const P& problem, const RunOptions& runs = {},
                                           const TabuOptions& options = {},
                                           const Control& control = {}) {
  // With more variables in conflict, a step looks at only so many.
  constexpr std::size_t kWindow = 256;
  const std::size_t values = problem.value_count();
  const std::size_t cells = problem.variable_count() * values;
  return with_restarts(
      problem, runs, control, cells * sizeof(std::uint64_t), [&](LocalSearchRun<P>& walk) {
        const P& current = walk.problem();
        Random& random = walk.random();
        std::vector<std::uint64_t> tabu_until;
        walk.checker().fill(tabu_until, cells);
        for (std::uint64_t step = 1; walk.next_step(); ++step) {
          std::span<const std::uint32_t> conflicted = current.conflicted();
          if (conflicted.size() > kWindow) {
            conflicted = conflicted.subspan(random.below(conflicted.size() - kWindow + 1), kWindow);
          }
          const auto aspiration = walk.best_cost() - walk.cost();
          BestMoveSelector<Change, typename P::Cost> best;
          for (const std::uint32_t variable : conflicted) {
            const std::uint32_t present = current.state()[variable];
            for (std::uint32_t value = 0; value < values; ++value) {
              const auto delta = current.delta({variable, value});
              if ((best.found() && delta > best.delta()) || value == present) continue;
              if (tabu_until[(variable * values) + value] < step || delta < aspiration) {
                best.offer({variable, value}, delta, random);
              }
            }
          }
          walk.checker().generate(conflicted.size() * values);
          if (!best.found()) continue;
          const std::uint32_t variable = best.move().variable;
          tabu_until[(variable * values) + current.state()[variable]] =
              step + random.below(options.spread) +
              static_cast<std::uint64_t>(options.per_conflicted * conflicted.size());
          walk.take(best.move(), best.delta());
        }
      });
}

}  // namespace loyd
