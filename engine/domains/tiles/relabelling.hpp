// Internal. Translates between the user's tile numbers and the engine's homes.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/domains/tiles/goal.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

class Relabelling {
 public:
  explicit Relabelling(Board goal) : goal_(std::move(goal)), home_(goal_.size().cells()) {
    for (int cell = 0; cell < goal_.size().cells(); ++cell) home_[tile_of(cell)] = cell;
  }

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] Puzzle puzzle() const {
    return {.size = goal_.size(), .blank_home = goal_.blank()};
  }

  [[nodiscard]] int home_of(Tile tile) const { return home_[tile]; }
  [[nodiscard]] Tile tile_of(int home) const { return goal_.tiles()[home]; }

  [[nodiscard]] TileAtCell relabel(const Board& board) const {
    TileAtCell tile_at(home_.size());
    std::ranges::transform(board.tiles(), tile_at.begin(),
                           [&](Tile tile) { return home_of(tile); });
    return tile_at;
  }
  [[nodiscard]] Board board(TileAtCell tile_at) const {
    for (Tile& tile : tile_at) tile = tile_of(tile);
    return {goal_.size(), std::move(tile_at)};
  }

 private:
  Board goal_;
  std::vector<std::uint16_t> home_;
};

}  // namespace loyd::tiles
