// Internal. Finds a solution of any board at once, and then ever shorter ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/domains/tiles/suboptimal/reduction.hpp"
#include "tools/solver/fast/beam_solver.hpp"
#include "tools/solver/fast/incumbent.hpp"

namespace loyd::solver {

/// The first solution is a reduction. Beams of rising width then take over from one of its stages,
/// which on all but large boards is the start. Each call goes on from where the last one stopped,
/// and every Control limits all the work on the board.
class SuboptimalSolver {
 public:
  /// A `beam` that is given serves the whole board, and no other is used.
  explicit SuboptimalSolver(Incumbent& best, std::optional<BeamSolver> beam = {});

  /// Leaves the incumbent without a solution only if time or memory runs out.
  void start(const Control& control);
  /// Returns early if it has nothing left to try. `control` has a deadline or a node limit.
  void improve(const Control& control);
  /// Only the beams, for so many nodes, so that the result does not depend on the clock.
  void search(std::uint64_t nodes, Control control);

  /// Whether the tiles that are astray are so close to home that a short scramble put them there.
  [[nodiscard]] bool near_home() const { return near_home_; }

 private:
  /// What is left to solve after so many moves of the reduction.
  struct Endgame {
    std::size_t moves;
    tiles::SubBoard board;
    std::optional<BeamSolver> beam;
    bool tried = false;
  };

  bool reduce_again(const Control& control);
  void take(tiles::Reduction reduction);
  /// Returns false if a limit stopped it.
  bool finish_by_reduction(const tiles::BlankPath& opening, int lookahead, const Control& control);
  void sort_first(const Control& control);
  void list_endgames(const tiles::Reduction& reduction);
  void look_farther(const Control& control);
  void widen_near_goal_beam(const Control& control);
  void widen_beams(const Control& control);
  [[nodiscard]] double nodes_left(const Control& control) const;
  [[nodiscard]] bool can_afford(const Endgame& endgame, const Control& control) const;
  void take_larger_endgame(const Control& control);
  /// Returns whether it found a shorter solution.
  bool run_beam(Endgame& endgame, std::size_t width, const Control& control);
  [[nodiscard]] int moves_left(const Endgame& endgame) const;
  void shorten_incumbent(const Control& control);

  Incumbent& best_;
  std::optional<BeamSolver> given_;
  bool near_home_;
  tiles::BlankPath opening_;    // A rough sort, from which reductions start.
  tiles::BlankPath reduction_;  // The shortest, with its opening.
  int lookahead_ = 0;
  double reduction_seconds_ = 0;
  std::vector<Endgame> endgames_;  // Smallest first.
  std::size_t endgame_ = 0;        // The one that has served best.
  std::size_t width_ = 0;          // Of the last beam.
  double nodes_a_second_ = 1e6;
  std::size_t near_goal_width_ = 8;
};

}  // namespace loyd::solver
