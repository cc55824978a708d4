// Internal. Translates between the user's tile numbers and the engine's homes.
#pragma once

#include <vector>

#include "engine/domains/tiles/board.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

class Relabelling {
 public:
  explicit Relabelling(Board goal);

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] Puzzle puzzle() const {
    return {.size = goal_.size(), .blank_home = goal_.blank()};
  }

  [[nodiscard]] int home_of(Tile tile) const { return home_[tile]; }
  [[nodiscard]] Tile tile_of(int home) const { return goal_.tiles()[home]; }

  [[nodiscard]] TileAtCell relabel(const Board& board) const;
  [[nodiscard]] Board board(const TileAtCell& homes) const;

 private:
  Board goal_;
  std::vector<std::uint16_t> home_;
};

}  // namespace loyd::tiles
