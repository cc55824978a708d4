#include "engine/domains/tiles/relabelling.hpp"

#include <algorithm>
#include <utility>

namespace loyd::tiles {

Relabelling::Relabelling(Board goal) : goal_(std::move(goal)), home_(goal_.size().cells()) {
  for (int cell = 0; cell < goal_.size().cells(); ++cell) home_[tile_of(cell)] = cell;
}

TileAtCell Relabelling::relabel(const Board& board) const {
  TileAtCell homes(home_.size());
  std::ranges::transform(board.tiles(), homes.begin(), [&](Tile tile) { return home_of(tile); });
  return homes;
}

Board Relabelling::board(const TileAtCell& homes) const {
  std::vector<Tile> tiles(homes.size());
  std::ranges::transform(homes, tiles.begin(), [&](int home) { return tile_of(home); });
  return {goal_.size(), std::move(tiles)};
}

}  // namespace loyd::tiles
