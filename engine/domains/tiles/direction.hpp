// Internal. The four ways to step across a board.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "engine/domains/tiles/board.hpp"

namespace loyd::tiles {

/// In Korf's order, which is also the reading order of the neighbours. Stored automata use these
/// values.
enum class Direction : std::uint8_t { up, left, right, down };

/// The line along which a multi-tile move slides.
enum class Axis : std::uint8_t { row, column };

inline constexpr std::array kAxes{Axis::row, Axis::column};

[[nodiscard]] constexpr Axis across(Axis axis) {
  return axis == Axis::row ? Axis::column : Axis::row;
}

inline constexpr std::array kDirections{Direction::up, Direction::left, Direction::right,
                                        Direction::down};

[[nodiscard]] constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(3 - static_cast<int>(direction));
}

/// What a step adds to a cell's number.
[[nodiscard]] constexpr int offset(Size size, Direction direction) {
  return std::array{-size.width, -1, 1, size.width}[static_cast<int>(direction)];
}

/// The step that leads from one cell towards another of the same row or column.
[[nodiscard]] constexpr int step_towards(Size size, int from, int to) {
  assert(size.row(from) == size.row(to) || size.column(from) == size.column(to));
  const int step = size.row(from) == size.row(to) ? 1 : size.width;
  return to > from ? step : -step;
}

/// Calls `visit` with each other cell of a cell's row and column, in reading order.
template <class Visit>
constexpr void for_each_in_line(Size size, int cell, Visit visit) {
  const int column = size.column(cell);
  for (int other = column; other < cell; other += size.width) visit(other);
  for (int other = cell - column; other < cell - column + size.width; ++other) {
    if (other != cell) visit(other);
  }
  for (int other = cell + size.width; other < size.cells(); other += size.width) visit(other);
}

[[nodiscard]] constexpr bool can_step(Size size, int cell, Direction direction) {
  switch (direction) {
    case Direction::up:
      return cell >= size.width;
    case Direction::left:
      return size.column(cell) > 0;
    case Direction::right:
      return size.column(cell) < size.width - 1;
    case Direction::down:
      return cell < size.cells() - size.width;
  }
  return false;
}

}  // namespace loyd::tiles
