// Internal. A lower bound in the multi-tile metric that needs no tables.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"

namespace loyd::tiles {

/// A slide moves at most one line of tiles, each by one step in the same direction. The total steps
/// that the tiles need in each direction therefore bound the number of slides along each axis. In a
/// shortest solution the axes also alternate.
class MtmBound {
 public:
  using Value = int;

  explicit MtmBound(const Puzzle& puzzle) : size_(puzzle.size) {
    assert(size_.cells() <= kMaxMtmCells);
    for (int cell = 0; cell < size_.cells(); ++cell) {
      for (int tile = 0; tile < size_.cells(); ++tile) {
        if (tile == puzzle.blank_home) continue;
        const int right = size_.column(tile) - size_.column(cell);
        const int down = size_.row(tile) - size_.row(cell);
        steps_[cell][tile] = std::max(right, 0) | (std::max(-right, 0) << 8) |
                             (std::max(down, 0) << 16) | (std::max(-down, 0) << 24);
      }
    }
  }

  [[nodiscard]] Value evaluate(const MtmDomain::State& state) const {
    std::uint32_t steps = 0;
    for (int cell = 0; cell < size_.cells(); ++cell) steps += steps_[cell][state.board[cell]];
    const auto slides = [&](int byte, unsigned line) {
      return static_cast<int>((((steps >> (8 * byte)) & 255) + line - 2) / (line - 1));
    };
    const int rows = slides(0, size_.width) + slides(1, size_.width);
    const int columns = slides(2, size_.height) + slides(3, size_.height);
    return std::max(rows + columns, (2 * std::max(rows, columns)) - 1);
  }
  [[nodiscard]] Value update(Value /*parent*/, const MtmDomain::State& child,
                             const TileMove& /*move*/) const {
    return evaluate(child);
  }
  [[nodiscard]] static int estimate(Value value) { return value; }
  /// The bound is admissible in both metrics, because a single-tile solution is also a multi-tile
  /// solution with at most as many moves.
  [[nodiscard]] static bool admissible(const Puzzle& /*puzzle*/) { return true; }

 private:
  Size size_;
  /// The steps needed, with one byte for each direction, indexed by cell and tile.
  std::array<std::array<std::uint32_t, kMaxMtmCells>, kMaxMtmCells> steps_{};
};

}  // namespace loyd::tiles
