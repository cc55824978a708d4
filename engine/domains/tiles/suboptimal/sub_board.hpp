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
  /// With `margin` more cells on each side, as far as a board of size `within` goes.
  [[nodiscard]] Area widened(int margin, Size within) const;

  bool operator==(const Area&) const = default;
};

/// The least rectangle that holds the blank's home and every tile that is not at its own.
[[nodiscard]] Area unsolved_area(const Puzzle& puzzle, const TileAtCell& homes);

struct SubBoard {
  Puzzle puzzle;
  TileAtCell homes;
  std::vector<std::uint16_t> outer;  ///< For each cell, that of the whole board.

  /// `area` covers the board's disorder, and is seen through `view`, whose size is ignored. If both
  /// its sides are 2 or more, it can be solved just when the whole board can.
  SubBoard(const Puzzle& whole, const TileAtCell& board, Area area, Symmetry view = {});

  /// Adds a trail on this board to one on the whole.
  void extend(BlankPath& whole, const BlankPath& part) const;
};

}  // namespace loyd::tiles
