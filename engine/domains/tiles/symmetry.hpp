// Internal. Sets of cells on boards of up to 32 cells, and the symmetries of a board.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// Bit c stands for cell c.
using CellSet = std::uint32_t;

inline constexpr int kMaxSetCells = 32;

[[nodiscard]] constexpr CellSet only(int cell) { return CellSet{1} << cell; }
[[nodiscard]] constexpr bool has(CellSet set, int cell) { return ((set >> cell) & 1) != 0; }
[[nodiscard]] constexpr CellSet all_cells(Size size) {
  assert(size.cells() <= kMaxSetCells);
  return ~CellSet{0} >> (kMaxSetCells - size.cells());
}

/// Calls `visit(cell)` in reading order.
template <class Visit>
constexpr void for_each_cell(CellSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

/// Computes neighbourhoods and connected regions of cell sets on one board.
class FloodFill {
 public:
  explicit FloodFill(Size size) : width_(size.width), all_(all_cells(size)) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      if (size.column(cell) > 0) has_left_ |= only(cell);
      if (size.column(cell) < width_ - 1) has_right_ |= only(cell);
    }
  }

  /// The cells that are one step from a cell of `set`.
  [[nodiscard]] CellSet neighbours(CellSet set) const {
    return ((set << width_) | (set >> width_) | ((set & has_left_) >> 1) |
            ((set & has_right_) << 1)) &
           all_;
  }
  /// The cells that can be reached from `cell` without entering `occupied`.
  [[nodiscard]] CellSet region(int cell, CellSet occupied) const {
    CellSet region = only(cell);
    for (CellSet before = 0; region != before;) {
      before = region;
      region |= neighbours(region) & ~occupied;
    }
    return region;
  }

 private:
  int width_;
  CellSet all_;
  CellSet has_left_ = 0;
  CellSet has_right_ = 0;
};

/// A reflection or rotation of the board. A symmetry that transposes maps a WxH board to an HxW
/// board.
struct Symmetry {
  Size from;
  bool flip_rows = false;
  bool flip_columns = false;
  bool transpose = false;

  /// Returns all eight symmetries. The identity is first, and the four that transpose are last.
  static std::vector<Symmetry> all(Size size) {
    std::vector<Symmetry> all(8);
    for (int i = 0; i < 8; ++i) all[i] = {size, (i & 1) != 0, (i & 2) != 0, (i & 4) != 0};
    return all;
  }
  /// The symmetries that map the board onto itself: eight for a square, and otherwise four.
  static std::vector<Symmetry> onto_itself(Size size) {
    std::vector<Symmetry> kept = all(size);
    if (size.width != size.height) kept.resize(4);
    return kept;
  }

  [[nodiscard]] Size to() const { return transpose ? Size{from.height, from.width} : from; }
  [[nodiscard]] int cell(int cell) const {
    const int row = flip_rows ? from.height - 1 - from.row(cell) : from.row(cell);
    const int column = flip_columns ? from.width - 1 - from.column(cell) : from.column(cell);
    return transpose ? (column * from.height) + row : (row * from.width) + column;
  }
  [[nodiscard]] CellSet cells(CellSet set) const {
    CellSet image = 0;
    for_each_cell(set, [&](int member) { image |= only(cell(member)); });
    return image;
  }
};

/// Returns the symmetries, other than the identity, that change neither the goal nor `board`. A
/// symmetry moves each tile to the image of its cell, and renames it by the image of its home.
[[nodiscard]] inline std::vector<Symmetry> symmetries_of(const Puzzle& puzzle,
                                                         const TileAtCell& board) {
  std::vector<Symmetry> symmetries = Symmetry::onto_itself(puzzle.size);
  symmetries.erase(symmetries.begin());
  std::erase_if(symmetries, [&](const Symmetry& symmetry) {
    bool same = symmetry.cell(puzzle.blank_home) == puzzle.blank_home;
    for (int cell = 0; same && cell < puzzle.size.cells(); ++cell) {
      same = board[symmetry.cell(cell)] == symmetry.cell(board[cell]);
    }
    return !same;
  });
  return symmetries;
}

}  // namespace loyd::tiles
