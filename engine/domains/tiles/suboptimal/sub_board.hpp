// Internal. A rectangle of a board, as a puzzle of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/puzzle.hpp"
#include "engine/domains/tiles/symmetry.hpp"

namespace loyd::tiles {

/// Rows [top, bottom) of columns [left, right).
struct Area {
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;

  [[nodiscard]] Size size() const { return {right - left, bottom - top}; }
  /// Adds `margin` cells on each side, without leaving a board of size `within`.
  [[nodiscard]] Area widened(int margin, Size within) const;

  bool operator==(const Area&) const = default;
};

/// Returns the smallest rectangle that contains the blank's home and every misplaced tile.
[[nodiscard]] Area unsolved_area(const Puzzle& puzzle, const TileAtCell& homes);

struct SubBoard {
  Puzzle puzzle;
  TileAtCell homes;
  std::vector<std::uint16_t> outer;  ///< Maps each cell to its cell on the whole board.

  /// `area` must contain the board's unsolved area. It is transformed by `view`, whose size is
  /// ignored. If both sides of the area are at least 2, the sub-board is solvable exactly when the
  /// whole board is.
  SubBoard(const Puzzle& whole, const TileAtCell& board, Area area, Symmetry view = {});

  /// Appends a path on this sub-board to a path on the whole board.
  void extend(BlankPath& whole, const BlankPath& part) const;
};

}  // namespace loyd::tiles
