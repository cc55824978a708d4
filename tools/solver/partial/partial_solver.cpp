#include "tools/solver/partial/partial_solver.hpp"

#include <fmt/core.h>

#include <utility>

#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/partial/partial_solve.hpp"
#include "tools/solver/unsolvable.hpp"

namespace loyd::solver {

void check_partial_options(const SolveOptions& options) {
  const auto refuse = [](bool given, std::string_view what) {
    if (!given) return;
    throw Error(Fault::input, fmt::format("{} needs a complete goal and no locked tile", what));
  };
  refuse(options.algorithm != "auto" && options.algorithm != "idastar",
         fmt::format("--algorithm {:.100}", options.algorithm));
  refuse(options.direction == SearchDirection::backward, "--direction backward");
  refuse(options.on_expansion != nullptr, "--trace");
  if (is_controlled(options)) refuse(true, technique_settings(options).substr(1));
  (void)partial_table_size(options);
}

PartialSolver::PartialSolver(Solver& solver, const Board& board, const SolveOptions& options)
    : solver_(solver),
      board_(board),
      options_(options),
      problem_(partial::Problem::of(board, options.goal, options.lock)),
      completion_(partial::find_completion(problem_)),
      instance_(problem_, options.metric) {}

std::string PartialSolver::why_unsolvable() const {
  const bool is_due_to_lock =
      !options_.lock.empty() && partial::is_solvable(board_, options_.goal, {});
  return fmt::format("no sequence of moves reaches the goal {}{}", options_.goal.to_string(),
                     is_due_to_lock ? " without moving a locked tile" : "");
}

std::shared_ptr<PartialTables> PartialSolver::tables() const {
  const int cells = instance_.puzzle.region.cells();
  if (cells > partial::kMaxSearchedCells) {
    throw Error(Fault::input,
                fmt::format("the tables of a partial goal serve up to {} cells that are not "
                            "locked, and this board has {}",
                            partial::kMaxSearchedCells, cells));
  }
  return PartialTables::of(context_of(solver_), instance_.puzzle);
}

Solution PartialSolver::solve(Checkpointer* checkpointer) const {
  SolverContext& context = context_of(solver_);
  if (options_.known_tiles) check_known_tiles(board_, *options_.known_tiles, options_);
  if (!completion_) return context.unsolvable_solution(why_unsolvable());
  Solution solution;
  if (std::optional<CompleteSubproblem> sub = complete_subproblem()) {
    if (options_.known_tiles) sub->options.known_tiles = sub->inner(*options_.known_tiles);
    if (options_.on_solution) {
      sub->options.on_solution = [&](const Solution& it) { options_.on_solution(sub->outer(it)); };
    }
    // A checkpoint's answer is for the whole board, and its unfinished work for the subproblem.
    if (checkpointer != nullptr && !checkpointer->state.begun()) {
      std::vector<Tile>& saved = checkpointer->state.earlier.tiles;
      saved = is_solution(board_, saved, options_) ? sub->inner(saved) : std::vector<Tile>();
    }
    solution = sub->outer(solver_.solve(sub->board, sub->options, checkpointer));
  } else {
    const bool has_tables = instance_.puzzle.region.cells() <= partial::kMaxSearchedCells ||
                            partial_table_size(options_) > 0;
    solution = context.run_solve(checkpointer, [&] {
      return solve_partial({context, board_, options_, problem_, *completion_, instance_,
                            has_tables ? tables() : nullptr, checkpointer});
    });
  }
  replay(board_, solution, options_);
  return solution;
}

int PartialSolver::estimate() const {
  if (!completion_) throw Unsolvable(why_unsolvable());
  if (const std::optional<CompleteSubproblem> sub = complete_subproblem())
    return solver_.estimate(sub->board, sub->options);
  const std::uint64_t size = partial_table_size(options_).value_or(0);
  if (size == 0) return manhattan_distance();
  const auto loaded = tables()->load(size, context_of(solver_).control_for(options_));
  return PartialTables::heuristic_of(loaded).estimate(instance_.start);
}

}  // namespace loyd::solver
