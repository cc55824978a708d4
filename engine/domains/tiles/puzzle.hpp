// Internal. A sliding-tile puzzle as the searches see it.
//
// A tile's *home* is its cell in the goal. Inside the engine each tile, and the blank, is numbered
// by its home. Every goal then has tile t in cell t, and goals differ only in the blank's home.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd::tiles {

struct Puzzle {
  Size size;
  int blank_home = 0;
  Metric metric = Metric::stm;

  auto operator<=>(const Puzzle&) const = default;
};

/// A board, given as the home of the tile in each cell.
using TileAtCell = std::vector<std::uint16_t>;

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
