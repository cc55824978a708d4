// Internal. Finds short solutions of one board without proving them optimal.
#pragma once

#include <span>
#include <string_view>

#include "tools/solver/fast/suboptimal_solver.hpp"
#include "tools/solver/optimal/effort_predictor.hpp"
#include "tools/solver/solve_task.hpp"

namespace loyd::solver {

/// The best known solution, and the searches that improve it. An easy board is solved without this
/// object, so callers make it only when they need it.
class UpperBoundSearch {
 public:
  /// Starts from the task's known solution, if there is one.
  explicit UpperBoundSearch(const SolveTask& task);

  Incumbent best;
  SuboptimalSolver suboptimal_solver;
  EffortPredictor predictor{best};
  Control control;  ///< The task's limits, with this board's share of the memory.

  /// Gives `best` these moves, if they solve the board.
  void offer(std::span<const Tile> tiles, std::string_view algorithm, std::string_view heuristic);
  /// Copies the best solution, its status and the lower bound into `solution`.
  void copy_best_to(Solution& solution) const;
  /// The time that the best solution will take to replay and print.
  [[nodiscard]] double output_seconds() const;

 private:
  const SolveTask& task_;
};

}  // namespace loyd::solver
