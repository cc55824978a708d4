// Internal. A partial problem as its searches and tables see it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/partial/problem.hpp"

namespace loyd::partial {

/// A cell of a Region.
using Cell = std::uint16_t;

inline constexpr Cell kNoCell = 65535;

/// The cells that the blank can reach, numbered from 0 in reading order.
struct Region {
  Size box;                           ///< The size of the smallest rectangle that holds them.
  std::vector<std::uint16_t> places;  ///< Where each cell is in that rectangle.
  /// The neighbour of each cell in each Direction, or kNoCell.
  std::vector<std::array<Cell, 4>> neighbours;

  Region() = default;
  /// `its_places` are sorted.
  Region(Size its_box, std::vector<std::uint16_t> its_places);

  [[nodiscard]] int cells() const { return static_cast<int>(places.size()); }
  /// Whether it has the shape of a board.
  [[nodiscard]] bool is_rectangle() const {
    return cells() == box.cells() && std::min(box.width, box.height) >= Size::kMinSide;
  }
  /// The cell at a place of the rectangle, or kNoCell.
  [[nodiscard]] Cell cell_at(int place) const;
};

/// Tiles that cannot be told apart.
struct TileClass {
  std::vector<Cell> homes;  ///< The cells in which the goal wants one of them, in order.
  int count = 0;            ///< Any tiles beyond those for the homes end in open cells.

  auto operator<=>(const TileClass&) const = default;
  friend void serialize(auto& archive, TileClass& it) { archive(it.homes, it.count); }
};

/// The cell of each tile that belongs to a class, class by class, and then the blank's cell. The
/// other tiles are alike and have no home, so a state leaves them out.
using State = std::vector<Cell>;

/// Problems that differ only in where their tiles start, or in their locked tiles, have one puzzle.
struct Puzzle {
  Region region;
  Metric metric = Metric::stm;
  std::vector<TileClass> classes;  ///< They are ordered by their first homes.
  std::vector<Cell> blank_homes;   ///< The blank may end in any of these cells.

  /// The number of tiles in all the classes.
  [[nodiscard]] int tiles() const;
  [[nodiscard]] std::uint64_t digest() const;
};

/// A solvable problem's puzzle and start.
struct Instance {
  Puzzle puzzle;
  State start;
  std::vector<std::uint16_t> board_cells;  ///< The cell of the board for each cell of the region.

  Instance(const Problem& problem, Metric metric);
};

}  // namespace loyd::partial
