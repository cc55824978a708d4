// Internal. Sets of cells on boards of up to 32 cells, and the symmetries of a board.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd::tiles {

/// Bit c stands for cell c.
using CellSet = std::uint32_t;

inline constexpr int kMaxSetCells = 32;

[[nodiscard]] constexpr CellSet only(int cell) { return CellSet{1} << cell; }
[[nodiscard]] constexpr bool has(CellSet set, int cell) { return ((set >> cell) & 1) != 0; }
[[nodiscard]] constexpr CellSet all_cells(Size size) {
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
  explicit FloodFill(Size size);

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

  /// All eight, the identity first.
  static std::vector<Symmetry> all(Size size);
  /// The symmetries that map the board onto itself: eight for a square, and otherwise four.
  static std::vector<Symmetry> onto_itself(Size size);

  [[nodiscard]] Size to() const { return transpose ? Size{from.height, from.width} : from; }
  [[nodiscard]] int cell(int cell) const;
  [[nodiscard]] CellSet cells(CellSet set) const;
};

}  // namespace loyd::tiles
