// Internal, exported. Min-conflicts with a memory: tabu search (Hertz and de Werra, 1987).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/local_search/restarts.hpp"

namespace loyd {

/// A variable may not return to a value for a random number of steps below `spread`, and
/// `per_conflicted` more for each variable in conflict. The defaults are Galinier and Hao's (1999).
struct TabuOptions {
  std::uint32_t spread = 10;
  double per_conflicted = 0.6;
};

/// Each step makes the best change to any variable in conflict, even one that leads up. A change
/// that is tabu is allowed only if it gives the best state yet. Needs 8 bytes for each value of
/// each variable.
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
        const P& now = walk.problem();
        Random& random = walk.random();
        std::vector<std::uint64_t> tabu_until;
        walk.checker().fill(tabu_until, cells);
        for (std::uint64_t step = 1; walk.next_step(); ++step) {
          std::span<const std::uint32_t> conflicted = now.conflicted();
          if (conflicted.size() > kWindow) {
            conflicted = conflicted.subspan(random.below(conflicted.size() - kWindow + 1), kWindow);
          }
          const auto record = walk.best_cost() - walk.cost();
          BestMoveSelector<Change, typename P::Cost> best;
          for (const std::uint32_t variable : conflicted) {
            const std::uint32_t present = now.state()[variable];
            for (std::uint32_t value = 0; value < values; ++value) {
              const auto delta = now.delta({variable, value});
              if ((best.found() && delta > best.delta()) || value == present) continue;
              if (tabu_until[(variable * values) + value] < step || delta < record) {
                best.offer({variable, value}, delta, random);
              }
            }
          }
          walk.checker().generate(conflicted.size() * values);
          if (!best.found()) continue;
          const std::uint32_t variable = best.move().variable;
          tabu_until[(variable * values) + now.state()[variable]] =
              step + random.below(options.spread) +
              static_cast<std::uint64_t>(options.per_conflicted * conflicted.size());
          walk.take(best.move(), best.delta());
        }
      });
}

}  // namespace loyd
