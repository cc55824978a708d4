#include "tools/solver/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/within_memory.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/solver/board_tables.hpp"
#include "tools/solver/checkpoint/checkpointer.hpp"
#include "tools/solver/fast/incumbent.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/partial/partial_solver.hpp"
#include "tools/solver/solve_batch.hpp"
#include "tools/solver/solve_task.hpp"
#include "tools/solver/unsolvable.hpp"

namespace loyd {
namespace {

std::string why_unsolvable(const Board& board, const Goal& goal) {
  std::string reason = fmt::format("no sequence of moves reaches the goal {}", goal.to_string());
  if (const auto other = Goal::reachable_from(board)) {
    reason += fmt::format("; the board can be solved with --goal {}", other->to_string());
  }
  return reason;
}

Solution solve_within_memory(const solver::SolveTask& task) {
  Solution solution;
  const std::optional<std::string> failure = memory_failure_of([&] {
    if (task.options.fast) {
      solution = solver::solve_fast(task);
    } else {
      solution =
          task.parsed.is_auto ? solver::solve_optimally(task) : solver::solve_with_algorithm(task);
    }
  });
  if (!failure) return solution;
  const process_memory::NoRefusal reporting;
  solution.lower_bound = solver::Incumbent(task.puzzle, task.relabelled).lower_bound();
  solution.algorithm = task.options.algorithm;
  solution.heuristic = "none";
  solution.threads = task.context.pool.size();
  solution.seconds = seconds_since(task.start);
  solution.set_stop_reason(StopReason::memory_limit, *failure);
  return solution;
}

}  // namespace

Solver::Solver(Resources resources)
    : context_(std::make_unique<solver::SolverContext>(std::move(resources))) {}

/// A backend uses the solver, so it must end first.
Solver::~Solver() { context_->backend.reset(); }

solver::SolverContext& context_of(Solver& solver) { return *solver.context_; }

Solution Solver::solve(const Board& board, const SolveOptions& options) {
  return solve(board, options, nullptr);
}

Solution Solver::solve(const Board& board, const SolveOptions& options,
                       solver::Checkpointer* checkpointer) {
  const solver::ParsedOptions parsed = solver::parse_options(options);
  if (solver::is_partial(options)) {
    return solver::PartialSolver(*this, board, options).solve(checkpointer);
  }
  if (!options.fast) tiles::check_metric(board.size(), options.metric);
  const tiles::Relabelling labels(options.goal.board(board.size()));
  options.goal.check_tiles(board);
  std::optional<solver::KnownSolution> given;
  if (options.known_tiles) given.emplace(board, *options.known_tiles, options);
  if (!board.can_reach(labels.goal())) {
    return context_->unsolvable_solution(why_unsolvable(board, options.goal));
  }

  // Until the board is solved, the checkpoint keeps the best fallback solution of earlier runs.
  const auto keeps_fallback = [&] {
    return checkpointer != nullptr && !checkpointer->state.earlier.solved();
  };
  const std::vector<Tile> saved =
      keeps_fallback() ? checkpointer->state.earlier.tiles : std::vector<Tile>();
  const bool given_is_best =
      given &&
      (saved.empty() || given->length() <= solver::count_moves(board, saved, options.metric));
  const std::span<const Tile> known = given_is_best ? given->tiles() : saved;
  Solution solution = context_->run_solve(checkpointer, [&] {
    solver::SolveTask task{.board = board,
                           .labels = labels,
                           .options = options,
                           .parsed = parsed,
                           .context = *context_,
                           .puzzle = {board.size(), labels.goal().blank(), options.metric},
                           .relabelled = labels.relabel(board),
                           .control = context_->control_for(options),
                           .checkpointer = checkpointer,
                           .known_solution = known};
    if (options.node_limit) task.control.limits.nodes = *options.node_limit;
    solver::move_deadline(task.control.limits,
                          -solver::tuning::kSecondsToAnswerCell * board.size().cells());
    if (checkpointer != nullptr) {
      solver::move_deadline(task.control.limits, -solver::tuning::kSecondsToStoreNode *
                                                     checkpointer->state.saved_nodes());
    }
    // A search that has proved the given solution optimal need not find another as short.
    if (given && !options.fast && parsed.proves_bounds && !parsed.needs_last_iteration) {
      task.control.limits.bound = given->length();
    }
    return solve_within_memory(task);
  });

  if (given) given->improve(solution, parsed.needs_last_iteration);
  solver::replay(board, solution, options);
  if (solution.cut_short && keeps_fallback()) checkpointer->state.earlier.tiles = solution.tiles;
  return solution;
}

std::vector<Solution> Solver::solve_many(std::span<const Board> boards,
                                         const SolveOptions& options) {
  solver::check_options(options);
  return solver::solve_list(
      *this, boards.size(), [&](std::size_t i) { return boards[i]; }, options);
}

int Solver::estimate(const Board& board, const SolveOptions& options) {
  solver::check_options(options);
  if (solver::is_partial(options)) return solver::PartialSolver(*this, board, options).estimate();
  tiles::check_metric(board.size(), options.metric);
  const tiles::Relabelling labels(options.goal.board(board.size()));
  options.goal.check_tiles(board);
  if (!board.can_reach(labels.goal()))
    throw solver::Unsolvable(why_unsolvable(board, options.goal));
  const std::vector names = solver::names_heuristic(options)
                                ? options.heuristic
                                : std::vector{std::string(solver::tableless_name(options.metric))};
  tiles::Puzzle puzzle = labels.puzzle();
  puzzle.metric = options.metric;
  solver::HeuristicChoice choice(names, labels);
  choice.reflections = options.reflections;
  const solver::TileHeuristic heuristic = solver::load_heuristic(
      context_->tables, choice, labels, options.metric, context_->control_for(options));
  const auto evaluate = [&](const auto& domain, const auto& make_heuristic) -> int {
    const auto& typed = make_heuristic(domain);
    return typed.estimate(typed.evaluate(domain.state(labels.relabel(board))));
  };
  return solver::visit_heuristic(puzzle, heuristic, /*only_manhattan=*/false, evaluate);
}

std::vector<std::filesystem::path> Solver::build_tables(Size size, const SolveOptions& options) {
  // A cache of its own, because a table that the solver has in memory may have no file.
  pdb::TableCache cache(context_->tables.folder());
  const pdb::TablePlan plan = cache.plan(solver::board_table_recipes(*this, size, options));
  if (cache.folder().empty()) throw Error(Fault::input, "there is no table folder to build in");
  const Control control = context_->control_for(options);
  pdb::require_memory(plan.build_bytes, context_->tables.room());
  context_->tables.make_room(plan.build_bytes);
  std::vector<std::filesystem::path> files;
  for (std::size_t i = 0; i < plan.tables.size(); ++i) {
    cache.save(plan, i, control);
    files.push_back(cache.folder() / plan.tables[i].name);
  }
  return files;
}

}  // namespace loyd
