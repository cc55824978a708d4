// Internal. A numbering of cells that needs no division and no bounds checks, for boards of any
// size.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// A row and a column in one byte each. Both are counted from 1, which leaves a border around the
/// board.
using PaddedCell = int;

inline constexpr PaddedCell kPaddedRowStride = 256;
static_assert(Size::kMaxSide + 2 <= kPaddedRowStride);
inline constexpr std::array<PaddedCell, 4> kPaddedSteps{-kPaddedRowStride, -1, 1, kPaddedRowStride};

[[nodiscard]] constexpr PaddedCell padded_cell_at(int row, int column) {
  return ((row + 1) * kPaddedRowStride) + column + 1;
}
[[nodiscard]] constexpr int padded_row(PaddedCell padded) { return (padded >> 8) - 1; }
[[nodiscard]] constexpr int padded_column(PaddedCell padded) { return (padded & 255) - 1; }

[[nodiscard]] constexpr PaddedCell to_padded_cell(Size size, int cell) {
  return padded_cell_at(size.row(cell), size.column(cell));
}
[[nodiscard]] constexpr int cell_of(Size size, PaddedCell padded) {
  return (padded_row(padded) * size.width) + padded_column(padded);
}

/// Returns the home of the tile in each PaddedCell, as a PaddedCell. The border holds 0.
[[nodiscard]] inline std::vector<std::uint16_t> padded_board(Size size, const TileAtCell& board) {
  std::vector<std::uint16_t> padded((size.height + 2) * kPaddedRowStride);
  for (int cell = 0; cell < size.cells(); ++cell) {
    padded[to_padded_cell(size, cell)] = to_padded_cell(size, board[cell]);
  }
  return padded;
}

[[nodiscard]] inline int rows_apart(PaddedCell from, PaddedCell to) {
  return std::abs(padded_row(from) - padded_row(to));
}
[[nodiscard]] inline int columns_apart(PaddedCell from, PaddedCell to) {
  return std::abs(padded_column(from) - padded_column(to));
}
[[nodiscard]] inline int steps_apart(PaddedCell from, PaddedCell to) {
  return rows_apart(from, to) + columns_apart(from, to);
}

}  // namespace loyd::tiles
