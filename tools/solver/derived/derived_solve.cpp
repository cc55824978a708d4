#include "tools/solver/derived/derived_solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tools/solver/tuning.hpp"

namespace loyd::solver {

void set_search_limits(Limits& limits, const SolveOptions& options, int max_bound) {
  if (options.fast && !options.time_limit) limits.deadline = deadline_in(tuning::kFastSeconds);
  if (options.node_limit) limits.nodes = *options.node_limit;
  limits.bound = std::min(options.prove_at_least.value_or(max_bound), max_bound);
}

void take_known_solution(Solution& solution, std::vector<Tile> moves, int cost,
                         const SolveOptions& options) {
  if (solution.lower_bound > cost) {
    throw std::logic_error("a lower bound exceeds a known solution, which is a bug in loyd");
  }
  solution.tiles = std::move(moves);
  solution.length = cost;
  const bool is_optimal = solution.lower_bound == cost;
  solution.status = is_optimal ? Status::optimal : Status::feasible;
  solution.cut_short = !is_optimal || needs_last_iteration(options);
  solution.techniques.upper_bounding |= !solution.cut_short;
}

void explain_stop(Solution& solution, const SolveOptions& options, const Limits& limits,
                  const std::optional<std::string>& memory_failure, int max_cost) {
  const StopReason limit = stop_reason(limits, solution.counters.expanded);
  if (options.fast && solution.solved() && limit != StopReason::interrupted) {
    solution.cut_short = false;
  } else if (memory_failure) {
    solution.set_stop_reason(StopReason::memory_limit, *memory_failure);
  } else if (options.prove_at_least && solution.lower_bound >= *options.prove_at_least &&
             solution.status != Status::optimal) {
    solution.set_stop_reason(StopReason::bound_proved);
    solution.cut_short = false;
  } else if (solution.lower_bound > max_cost) {
    solution.set_stop_reason(
        StopReason::out_of_reach,
        fmt::format("no solution costs {} or less, which is the most that loyd searches for",
                    max_cost));
  } else {
    solution.set_stop_reason(limit);
  }
}

}  // namespace loyd::solver
