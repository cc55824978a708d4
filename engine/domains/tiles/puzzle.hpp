// Internal. A sliding-tile puzzle as the searches see it.
//
// Inside the engine a tile is named by its *home*, the cell that it has in the goal, and so is the
// blank. Every goal is then "tile t in cell t", and goals differ only in the blank's home.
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

/// For each cell, the home of the tile that stands there.
using TileAtCell = std::vector<std::uint16_t>;

/// The tile whose home is `tile` slides from one cell to the blank's.
struct TileMove {
  std::uint16_t tile = 0;
  std::uint16_t from = 0;
  std::uint16_t to = 0;

  bool operator==(const TileMove&) const = default;
};

/// How the move is written in a work unit: as the blank's new cell.
[[nodiscard]] constexpr std::uint16_t encode_move(const TileMove& move) { return move.from; }

}  // namespace loyd::tiles
