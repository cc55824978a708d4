// Internal. Cells numbered so that a board of any size needs no division and no test for its edges.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>

#include "engine/domains/tiles/board.hpp"

namespace loyd {

/// A row and a column in a byte each, counted from 1, so that a border lies around the board.
using Spot = int;

inline constexpr Spot kSpotDown = 256;
inline constexpr std::array<Spot, 4> kSpotSteps{-kSpotDown, -1, 1, kSpotDown};

[[nodiscard]] constexpr Spot spot_at(int row, int column) {
  return ((row + 1) * kSpotDown) + column + 1;
}
[[nodiscard]] constexpr int spot_row(Spot spot) { return (spot >> 8) - 1; }
[[nodiscard]] constexpr int spot_column(Spot spot) { return (spot & 255) - 1; }

[[nodiscard]] constexpr Spot spot_of(Size size, int cell) {
  return spot_at(size.row(cell), size.column(cell));
}
[[nodiscard]] constexpr int cell_of(Size size, Spot spot) {
  return (spot_row(spot) * size.width) + spot_column(spot);
}
/// The length of an array that is indexed by spot, the border included.
[[nodiscard]] constexpr std::size_t spot_count(Size size) { return (size.height + 2) * kSpotDown; }

[[nodiscard]] inline int rows_apart(Spot from, Spot to) {
  return std::abs(spot_row(from) - spot_row(to));
}
[[nodiscard]] inline int columns_apart(Spot from, Spot to) {
  return std::abs(spot_column(from) - spot_column(to));
}
[[nodiscard]] inline int steps_apart(Spot from, Spot to) {
  return rows_apart(from, to) + columns_apart(from, to);
}

}  // namespace loyd
