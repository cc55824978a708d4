// Internal. Compares a sequence of moves with optimal play.
#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "tools/solver/moves.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::analysis {

/// The proved bounds on a position's distance from the goal.
struct Distance {
  static constexpr int kUnknown = std::numeric_limits<int>::max() / 2;

  int least = 0;
  int most = kUnknown;

  [[nodiscard]] bool exact() const { return least == most; }
  /// Tightens the bounds by those of a position that is at most `away` moves from this one. Returns
  /// whether a bound has changed.
  bool tighten(Distance other, int away);
};

/// Position `index` is the board after that many moves. Only the positions that were searched are
/// stored, because a solution can have millions of moves.
class MoveAnalysis {
 public:
  bool cut_short = false;  ///< A limit left something that was asked for unknown.

  /// Neighbouring positions are one move apart, so each search also bounds the distances of the
  /// positions around it. Along an optimal stretch of moves those bounds are exact.
  [[nodiscard]] Distance distance(int index) const;
  /// By how much the move from position `index` lengthens the shortest solution that is still
  /// possible.
  [[nodiscard]] std::optional<int> wasted(int index) const;
  /// Every move that starts an optimal solution; empty where that is not known. An analysis seeks
  /// them at the start, at the end, and before each move that wastes steps.
  [[nodiscard]] std::span<const solver::MovedTiles> best(int index) const;

  void add_bounds(int index, Distance bounds);
  void set_best(int index, std::vector<solver::MovedTiles> moves);

 private:
  std::map<int, Distance> distances_;  // Each entry has been tightened by all the others.
  std::map<int, std::vector<solver::MovedTiles>> best_;
};

/// A large board with a complete goal has only `fast` in the multi-tile metric.
[[nodiscard]] bool has_optimal_search(Size size, const SolveOptions& options);

/// `tiles` are legal steps from `board`, which can reach the goal. It finds the distance of the
/// start and the end and, to `analyze`, of each position. The time limit is for all of that, and
/// the node limit for each search.
[[nodiscard]] MoveAnalysis analyze_moves(Solver& solver, const Board& board,
                                         std::span<const Tile> tiles, const SolveOptions& options,
                                         bool analyze);

}  // namespace loyd::analysis
