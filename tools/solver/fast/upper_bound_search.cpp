#include "tools/solver/fast/upper_bound_search.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

std::optional<BeamSolver> beam_of_named_evaluator(const SolveTask& task) {
  const auto name = std::ranges::find_if(task.parsed.heuristics, names_evaluator);
  if (name == task.parsed.heuristics.end()) return std::nullopt;
  return load_evaluator(task.context.tables, *name, task.labels.puzzle());
}

}  // namespace

UpperBoundSearch::UpperBoundSearch(const SolveTask& task)
    : best(task.puzzle, task.homes),
      suboptimal_solver(best, beam_of_named_evaluator(task)),
      control(task.control),
      task_(task) {
  control.limits.memory = task.context.tables.memory().available();
  // Boards that are solved side by side may all need a solution at once.
  if (!task.options.fast && task.puzzle.size.cells() <= BeamSolver::kMostCells) {
    control.limits.memory /= 2 * task.context.pool.size();
  }
  if (task.options.fast && task.options.on_solution) {
    best.on_shorter = [this] {
      Solution solution;
      copy_best_to(solution);
      solution.counters = best.counters;
      solution.threads = task_.context.pool.size();
      solution.seconds = seconds_since(task_.start);
      task_.options.on_solution(solution);
    };
  }
  if (!task.known_solution.empty()) offer(task.known_solution, "beam", "");
}

void UpperBoundSearch::offer(std::span<const Tile> tiles, std::string_view algorithm,
                             std::string_view heuristic) {
  Board board = task_.board;
  tiles::BlankPath blank_path;
  for (const Tile tile : tiles) {
    if (board.slide(tile)) blank_path.push_back(board.blank());
  }
  if (board == task_.labels.goal()) best.offer(std::move(blank_path), algorithm, heuristic);
}

void UpperBoundSearch::copy_best_to(Solution& solution) const {
  solution.lower_bound = best.lower_bound();
  if (!best.found()) return;
  solution.status = best.optimal() ? Status::optimal : Status::feasible;
  solution.length = best.length();
  solution.algorithm = best.algorithm();
  solution.heuristic = best.heuristic();
  solution.tiles.clear();
  solution.tiles.reserve(best.blank_path().size());
  Board board = task_.board;
  const bool legal = std::ranges::all_of(best.blank_path(), [&](int cell) {
    return board.slide(solution.tiles.emplace_back(board.tiles()[cell]));
  });
  if (!legal || board != task_.labels.goal() || solution.lower_bound > solution.length) {
    throw std::logic_error("a solution failed its replay or its bound, which is a bug in loyd");
  }
}

double UpperBoundSearch::output_seconds() const {
  return tuning::kSecondsToWriteMove * static_cast<double>(best.blank_path().size());
}

}  // namespace loyd::solver
