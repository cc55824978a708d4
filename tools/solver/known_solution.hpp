// Internal. Checks the solutions of a board: those that loyd finds, and the one that a caller gives
// in `SolveOptions::known_tiles`.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// Whether sliding `tiles` is legal under the options' lock, and reaches their goal.
[[nodiscard]] bool is_solution(Board board, std::span<const Tile> tiles,
                               const SolveOptions& options);

/// Throws Fault::input, naming the step, unless the tiles are a solution.
void check_known_tiles(Board board, std::span<const Tile> tiles, const SolveOptions& options);

/// Throws std::logic_error unless `solves` accepts every list of moves in `solution`.
void replay(const Solution& solution, const std::function<bool(const std::vector<Tile>&)>& solves);
/// The same for the solutions of a board.
void replay(const Board& board, const Solution& solution, const SolveOptions& options);

/// A solution that has been replayed. It refers to the caller's tiles.
class KnownSolution {
 public:
  /// Throws as `check_known_tiles` does.
  KnownSolution(const Board& board, std::span<const Tile> tiles, const SolveOptions& options);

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
