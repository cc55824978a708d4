// Internal. Compares a sequence of moves with optimal play.
#pragma once

#include <limits>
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
};

struct MoveAnalysis {
  std::vector<solver::MovedTiles> moves;
  std::vector<Distance> distances;  ///< Before each move, and after the last.
  /// For each position, every move that starts an optimal solution; empty where that is not known.
  /// An analysis seeks them at the start, at the end, and before each move that wastes steps.
  std::vector<std::vector<solver::MovedTiles>> best;
  bool cut_short = false;  ///< A limit left something that was asked for unknown.

  /// By how much move `index` lengthens the shortest solution that is still possible.
  [[nodiscard]] std::optional<int> wasted(std::size_t index) const;
};

/// `tiles` are legal steps from `board`, which can reach the goal. It finds the distance of the
/// start and the end and, to `analyze`, of each position. The time limit is for all of that, and
/// the node limit for each search.
[[nodiscard]] MoveAnalysis analyze_moves(Solver& solver, const Board& board,
                                         std::span<const Tile> tiles, const SolveOptions& options,
                                         bool analyze);

}  // namespace loyd::analysis
