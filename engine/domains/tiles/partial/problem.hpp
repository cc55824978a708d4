// Internal. A board with a partial goal, identical tiles or locked tiles.
#pragma once

#include <span>
#include <vector>

#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/goal.hpp"

namespace loyd::partial {

/// All three vectors are indexed by cell.
struct Problem {
  Size size;
  std::vector<Tile> numbers;  ///< What the board shows.
  std::vector<Tile> goal;     ///< It may have kAnyTile.
  std::vector<bool> locked;   ///< The blank may not enter these cells.
  int blank = 0;

  /// `lock` lists numbers, and locks every tile that shows one of them. Throws Fault::input, naming
  /// the tile, if the board lacks a tile of the goal or a locked tile is not at home.
  static Problem of(const Board& board, const Goal& goal, std::span<const Tile> lock);

  /// Calls `visit` with each neighbour of `cell` that is not locked, in reading order.
  void for_each_neighbour(int cell, auto visit) const {
    for (const tiles::Direction direction : tiles::kDirections) {
      const int next = cell + tiles::offset(size, direction);
      if (tiles::can_step(size, cell, direction) && !locked[next]) visit(next);
    }
  }

  /// The number of steps from `origin` to each cell, around the locked cells, or else -1.
  [[nodiscard]] std::vector<int> distances_from(int origin) const;
};

/// Whether a board is solved as a Problem. Any other board has a complete goal and no locked tile,
/// and gets the additive tables.
[[nodiscard]] inline bool is_partial(const Goal& goal, std::span<const Tile> lock) {
  return !lock.empty() || !goal.is_complete();
}

/// A board of this size that meets the goal. Cells that take any tile get the smallest numbers that
/// the goal lacks, and the last of those cells gets the blank if the goal gives it none. Throws
/// Fault::input.
[[nodiscard]] Board solved_board(const Goal& goal, Size size);

}  // namespace loyd::partial
