// Internal. Finds a solution of any board at once, and then ever shorter ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/domains/tiles/suboptimal/reduction.hpp"
#include "tools/solver/fast/beam_solver.hpp"
#include "tools/solver/fast/incumbent.hpp"

namespace loyd::solver {

/// The first solution comes from reduction, which places one row or column at a time. Beams of
/// rising width then replace the end of that solution, or all of it unless the board is large. Each
/// call continues where the last call stopped, and every Control limits all the work on the board.
class SuboptimalSolver {
 public:
  /// If `beam` is given, it searches the whole board, and no other evaluator is used.
  explicit SuboptimalSolver(Incumbent& best, std::optional<BeamSolver> beam = {});

  /// Leaves the incumbent without a solution only if time or memory runs out.
  void find_first_solution(const Control& control);
  /// Returns early if it has nothing left to try. `control` has a deadline or a node limit.
  void improve(const Control& control);
  /// Runs only the beams, for this many nodes, so that the result does not depend on the clock.
  void run_beams(std::uint64_t nodes, Control control);
  /// Runs beams that count multi-tile moves, on a board of up to kMaxSlideBeamCells.
  void run_slide_beams(const Control& control);

  /// Whether the misplaced tiles are so close to their goal cells that the scramble was short.
  [[nodiscard]] bool lightly_scrambled() const { return lightly_scrambled_; }

 private:
  /// The part of the board that is left to solve after `moves` moves of the reduction.
  struct Endgame {
    std::size_t moves;
    tiles::SubBoard board;
    std::optional<BeamSolver> beam;
    bool tried = false;

    const BeamSolver& beam_solver() { return beam ? *beam : beam.emplace(board.puzzle); }
  };

  /// If memory runs out during the step, the best solution so far stays, and is final.
  void run_step(const std::function<void()>& step);
  void run_all_methods(const Control& control);
  bool reduce_with_more_lookahead(const Control& control);
  void adopt_if_shorter(tiles::Reduction reduction);
  /// Returns false if a limit stopped it.
  bool finish_by_reduction(const tiles::BlankPath& presort, int lookahead, const Control& control);
  void run_presort(const Control& control);
  void list_endgames(const tiles::Reduction& reduction);
  void deepen_lookahead(const Control& control);
  void widen_near_goal_beam(const Control& control);
  void widen_beams(const Control& control);
  [[nodiscard]] double nodes_left(const Control& control) const;
  [[nodiscard]] bool can_afford(const Endgame& endgame, const Control& control) const;
  void try_larger_endgames(const Control& control);
  /// Returns whether it found a shorter solution.
  bool run_beam(Endgame& endgame, std::size_t width, const Control& control);
  [[nodiscard]] int moves_left(const Endgame& endgame) const;
  void shorten_incumbent(const Control& control);

  Incumbent& best_;
  std::optional<BeamSolver> named_beam_;
  bool lightly_scrambled_;
  tiles::BlankPath presort_;    // The greedy presort from which reductions start.
  tiles::BlankPath reduction_;  // The shortest reduction, including its presort.
  int lookahead_ = 0;
  double reduction_seconds_ = 0;
  std::vector<Endgame> endgames_;  // The smallest endgame comes first.
  std::size_t endgame_ = 0;        // The endgame that has given the best solution.
  std::size_t width_ = 0;          // The width of the last beam.
  double nodes_per_second_ = 1e6;
  std::size_t near_goal_width_ = 8;
};

}  // namespace loyd::solver
