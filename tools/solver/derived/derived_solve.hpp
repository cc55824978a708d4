// Internal. The beginning and the end of a solve, which partial goals, twisty puzzles and rule sets
// have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/solver/checkpoint/checkpointer.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::solver {

/// Applies the options' limits on time, nodes and the bound. The search stops once its lower bound
/// reaches `max_bound`, at the latest.
void set_search_limits(Limits& limits, const SolveOptions& options, int max_bound);

[[nodiscard]] inline bool needs_last_iteration(const SolveOptions& options) {
  return options.count || options.all || options.deterministic;
}

/// Answers with a solution that no optimal search has found. The lower bound may prove it optimal.
void take_known_solution(Solution& solution, std::vector<Tile> moves, int cost,
                         const SolveOptions& options);

/// Sets the stop reason of a solution that is not a full answer. `max_cost` is the most that the
/// search can find, and `limits` are those under which it ran.
void explain_stop(Solution& solution, const SolveOptions& options, const Limits& limits,
                  const std::optional<std::string>& memory_failure, int max_cost);

}  // namespace loyd::solver
