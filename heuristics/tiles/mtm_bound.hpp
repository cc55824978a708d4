// Internal. A lower bound in the multi-tile metric that needs no tables.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <functional>
#include <utility>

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
        for (int shift = 0; const int count : steps_between(size_, cell, tile)) {
          steps_[cell][tile] |= count << std::exchange(shift, shift + 8);
        }
      }
    }
  }

  [[nodiscard]] Value evaluate(const MtmDomain::State& state) const {
    std::uint32_t steps = 0;
    for (int cell = 0; cell < size_.cells(); ++cell) steps += steps_[cell][state.board[cell]];
    const auto byte = [&](int index) { return static_cast<int>((steps >> (8 * index)) & 255); };
    return slides_for(size_, {byte(0), byte(1), byte(2), byte(3)});
  }
  /// The same bound for a board of any size.
  [[nodiscard]] static int of_board(const Puzzle& puzzle, const TileAtCell& board) {
    Steps total{};
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
      if (board[cell] == puzzle.blank_home) continue;
      std::ranges::transform(total, steps_between(puzzle.size, cell, board[cell]), total.begin(),
                             std::plus());
    }
    return slides_for(puzzle.size, total);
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
  using Steps = std::array<int, 4>;  // To the right, to the left, down and up.

  static Steps steps_between(Size size, int cell, int home) {
    const int right = size.column(home) - size.column(cell);
    const int down = size.row(home) - size.row(cell);
    return {std::max(right, 0), std::max(-right, 0), std::max(down, 0), std::max(-down, 0)};
  }

  static int slides_for(Size size, const Steps& steps) {
    const auto slides = [&](int direction, unsigned line) {
      return static_cast<int>((steps[direction] + line - 2) / (line - 1));
    };
    const int rows = slides(0, size.width) + slides(1, size.width);
    const int columns = slides(2, size.height) + slides(3, size.height);
    return std::max(rows + columns, (2 * std::max(rows, columns)) - 1);
  }

  Size size_;
  /// The steps needed, with one byte for each direction, indexed by cell and tile.
  std::array<std::array<std::uint32_t, kMaxMtmCells>, kMaxMtmCells> steps_{};
};

}  // namespace loyd::tiles
