// Internal. The solution that a caller gives in `SolveOptions::known_tiles`.
#pragma once

#include <span>

#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// A solution that has been replayed. It refers to the caller's tiles.
class KnownSolution {
 public:
  /// Throws Fault::input, naming the step, unless sliding `tiles` takes `board` to `goal`.
  KnownSolution(Board board, const Board& goal, Metric metric, std::span<const Tile> tiles);

  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  /// The number of moves in the metric.
  [[nodiscard]] int length() const { return length_; }

  /// Puts this solution into a search's `result`, unless that has one as short. The status becomes
  /// optimal if the search's lower bound meets the length. `needs_last_iteration` says that the
  /// options ask for more than one optimal solution, so that such a result is still incomplete.
  void improve(Solution& result, bool needs_last_iteration) const;

 private:
  std::span<const Tile> tiles_;
  int length_;
};

}  // namespace loyd::solver
