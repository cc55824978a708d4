// Internal. Manhattan distance: the sum of the tiles' distances from their homes.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

class Manhattan : public PlainStmHeuristic {
 public:
  using Point = std::array<int, 2>;  ///< Row and column.

  explicit Manhattan(const Puzzle& puzzle) : points_(puzzle.size.cells()) {
    const int cells = puzzle.size.cells();
    for (int cell = 0; cell < cells; ++cell) {
      points_[cell] = {puzzle.size.row(cell), puzzle.size.column(cell)};
    }
    for (int tile = 0; cells <= kTabulated && tile < cells; ++tile) {
      for (int cell = 0; cell < cells; ++cell) steps_[cell][tile] = distance(cell, tile);
    }
  }

  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    int sum = 0;
    for (int cell = 0; cell < static_cast<int>(points_.size()); ++cell) {
      if (cell != state.blank) sum += distance(cell, state.board[cell]);
    }
    return sum;
  }

  template <int Capacity>
  [[nodiscard]] Value update(Value parent, const TileState<Capacity>& /*child*/,
                             const TileMove& move) const {
    if constexpr (Capacity <= kTabulated) {
      return parent + steps_[move.to][move.tile] - steps_[move.from][move.tile];
    } else {
      return parent + distance(move.to, move.tile) - distance(move.from, move.tile);
    }
  }

  [[nodiscard]] const Point& point(int cell) const { return points_[cell]; }

 private:
  static constexpr int kTabulated = 32;

  [[nodiscard]] int distance(int from, int to) const {
    return std::abs(points_[from][0] - points_[to][0]) +
           std::abs(points_[from][1] - points_[to][1]);
  }

  std::vector<Point> points_;
  // Indexed by cell and tile.
  std::array<std::array<std::uint8_t, kTabulated>, kTabulated> steps_{};
};

}  // namespace loyd::tiles
