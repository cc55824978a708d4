// Internal. Cheap searches that bound the length of one board from both sides.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/domains/tiles/stm/in_place_search.hpp"
#include "tools/solver/fast/suboptimal_solver.hpp"
#include "tools/solver/solve_task.hpp"

namespace loyd::solver {

inline constexpr std::string_view kNoTimeForFirstSolution =
    "the time limit is too short to find and print even a first solution of this board";

/// Holds the best known solution and the searches that improve it, and predicts the effort of a
/// proof. An easy board is solved without this object, so callers make it only when they need it.
class BoundSearch {
 public:
  /// Starts from the task's known solution, if there is one.
  explicit BoundSearch(const SolveTask& task);

  Incumbent best;
  SuboptimalSolver suboptimal;
  tiles::InPlaceSearch::Found deepest_probe;  ///< The probe that expanded the most nodes.
  Control control;  ///< The task's limits, with this board's share of the memory.

  /// Gives `best` a solution by reduction, unless memory runs out or the board is so large that the
  /// solution could not be found and printed by the deadline. Returns the reason if `best` has
  /// none.
  StopReason find_first_solution(Control allowed);
  /// On a small board, a narrow beam halves the first solution in under a millisecond. It therefore
  /// runs even if the deadline has passed.
  void run_narrow_beam(Control allowed);
  /// Runs IDA* with Manhattan distance from the start, for at most `nodes` expansions. `best` gets
  /// what the probe finds or proves.
  void probe(std::uint64_t nodes, const Control& allowed);
  /// The decimal logarithm of the nodes that would prove the best solution optimal. It extrapolates
  /// the growth of the deepest probe's iterations, and so does not depend on the clock.
  [[nodiscard]] double log10_proof_nodes() const;

  /// Gives `best` these moves, if they solve the board.
  void offer(std::span<const Tile> tiles, std::string_view algorithm, std::string_view heuristic);
  /// Copies the best solution, its status and the lower bound into `solution`.
  void copy_best_to(Solution& solution) const;
  /// The best solution, with all the work on the board so far.
  [[nodiscard]] Solution best_solution() const;
  /// The time that the best solution will take to replay and print.
  [[nodiscard]] double output_seconds() const;

 private:
  const SolveTask& task_;
};

}  // namespace loyd::solver
