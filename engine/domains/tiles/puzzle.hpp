// Internal. A sliding-tile puzzle as the searches see it.
//
// A tile's *home* is its cell in the goal. Inside the engine each tile, and the blank, is numbered
// by its home. Every goal then has tile t in cell t, and goals differ only in the blank's home.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd::tiles {

/// A board, given as the home of the tile in each cell.
using TileAtCell = std::vector<std::uint16_t>;

struct Puzzle {
  Size size;
  int blank_home = 0;
  Metric metric = Metric::stm;

  [[nodiscard]] int blank_cell(const TileAtCell& board) const {
    return static_cast<int>(std::ranges::find(board, blank_home) - board.begin());
  }

  auto operator<=>(const Puzzle&) const = default;
};

[[nodiscard]] inline TileAtCell solved_board(Size size) {
  TileAtCell board(size.cells());
  std::iota(board.begin(), board.end(), 0);
  return board;
}

/// The tile whose home is `tile` slides from the cell `from` into the blank's cell `to`.
struct TileMove {
  std::uint16_t tile = 0;
  std::uint16_t from = 0;
  std::uint16_t to = 0;

  bool operator==(const TileMove&) const = default;
};

/// A work unit stores a move as the blank's new cell.
[[nodiscard]] constexpr std::uint16_t encode_move(const TileMove& move) { return move.from; }

}  // namespace loyd::tiles
