#include "tools/solver/problem.hpp"

#include <fmt/core.h>

#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::solver {

Solution solve_problem(Solver& solver, const Problem& problem, const SolveOptions& options,
                       Checkpointer* checkpointer) {
  if (const auto* const board = std::get_if<Board>(&problem)) {
    return solver.solve(*board, options, checkpointer);
  }
  const auto& [puzzle, position] = std::get<TwistyProblem>(problem);
  return solver.solve(puzzle, position, options, checkpointer);
}

int estimate_problem(Solver& solver, const Problem& problem, const SolveOptions& options) {
  if (const auto* const board = std::get_if<Board>(&problem)) {
    return solver.estimate(*board, options);
  }
  const auto& [puzzle, position] = std::get<TwistyProblem>(problem);
  return solver.estimate(puzzle, position, options);
}

void check_options(const SolveOptions& options, const DefinedPuzzle& puzzle) {
  puzzle ? check_twisty_options(options) : check_options(options);
}

std::string_view metric_name_of(const SolveOptions& options, const DefinedPuzzle& puzzle) {
  return puzzle ? turn_metric_name(puzzle->rules().metric) : metric_name(options.metric);
}

std::string settings_of(const SolveOptions& options, const DefinedPuzzle& puzzle) {
  std::string settings =
      fmt::format("--metric {} {}", metric_name_of(options, puzzle), search_settings(options));
  if (!puzzle) return settings;
  return fmt::format("{} for a puzzle whose pieces and moves have the digest {:016x}", settings,
                     puzzle->structure()->digest());
}

}  // namespace loyd::solver
