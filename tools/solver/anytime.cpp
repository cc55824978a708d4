#include "loyd/tools/solver/anytime.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "loyd/tools/solver/heuristic_name.hpp"

namespace loyd {

Anytime::Anytime(const Board& board, const Relabelling& labels, const SolveOptions& options,
                 Workshop& workshop, Search search)
    : board_(board),
      labels_(labels),
      options_(options),
      workshop_(workshop),
      search_(std::move(search)) {
  control_.crew = &workshop.pool;
  control_.limits.stop = options.stop;
  if (options.time_limit) control_.limits.deadline = deadline_in(*options.time_limit);
  if (options.node_limit) control_.limits.nodes = *options.node_limit;
}

void Anytime::run(Solution& solution, std::span<const Tile> known) {
  if (!known.empty()) {
    begin();
    offer(known, "beam", "");
  }
  if (options_.fast) return run_fast(solution);
  if (options_.algorithm == "auto" && method_of(options_).algorithm == Algorithm::idastar)
    return run_optimal(solution);
  search_(options_, solution, {});
  // A heuristic that may be too high proves nothing, but there is a bound that costs nothing.
  if (solution.lower_bound == 0 && solution.status != Status::optimal) {
    Puzzle puzzle = labels_.puzzle();
    puzzle.metric = options_.metric;
    solution.lower_bound = Incumbent(puzzle, labels_.homes(board_)).bound();
  }
}

void Anytime::begin() {
  if (best_) return;
  control_.on_progress = options_.on_progress;
  control_.limits.memory = workshop_.estimates.room();
  // Boards that are solved side by side may all need a solution at once.
  if (!options_.fast && board_.size().cells() <= BeamSolver::kMostCells) {
    control_.limits.memory /= 2 * workshop_.pool.size();
  }
  Puzzle puzzle = labels_.puzzle();
  puzzle.metric = options_.metric;
  best_.emplace(puzzle, labels_.homes(board_));
  std::optional<BeamSolver> steering;
  for (const std::string& name : options_.heuristic) {
    if (names_evaluator(name)) {
      steering = workshop_.estimates.evaluator(name, labels_.puzzle());
    } else if (name != "auto") {
      proving_.push_back(name);
    }
  }
  improver_.emplace(*best_, std::move(steering));
  outlook_.emplace(*best_);
  if (!options_.fast || !options_.on_solution) return;
  best_->on_shorter = [this] {
    Solution solution;
    adopt(solution);
    solution.counters = best_->counters;
    solution.threads = workshop_.pool.size();
    solution.seconds = seconds_since(start_);
    options_.on_solution(solution);
  };
}

void Anytime::offer(std::span<const Tile> tiles, const std::string& algorithm,
                    const std::string& heuristic) {
  Board board = board_;
  Trail trail;
  for (const Tile tile : tiles) {
    if (board.slide(tile)) trail.push_back(board.blank());
  }
  if (board == labels_.goal()) best_->offer(std::move(trail), algorithm, heuristic);
}

Control Anytime::overtime(double seconds) const {
  Control control;
  control.crew = control_.crew;
  control.limits.memory = control_.limits.memory;
  control.limits.deadline = deadline_in(seconds);
  return control;
}

void Anytime::adopt(Solution& solution) const {
  solution.lower_bound = best_->bound();
  if (!best_->found()) return;
  solution.status = best_->optimal() ? Status::optimal : Status::feasible;
  solution.length = best_->length();
  solution.algorithm = best_->algorithm();
  solution.heuristic = best_->heuristic();
  solution.tiles.clear();
  solution.tiles.reserve(best_->trail().size());
  Board board = board_;
  const bool legal = std::ranges::all_of(best_->trail(), [&](int cell) {
    return board.slide(solution.tiles.emplace_back(board.tiles()[cell]));
  });
  if (!legal || board != labels_.goal() || solution.lower_bound > solution.length) {
    throw std::logic_error("a solution failed its replay or its bound, which is a bug in loyd");
  }
}

}  // namespace loyd
