// Internal. Moves one tile at a time across a board.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/padded_cell.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// The blank goes to the tile, and then circles it for each step. A step takes 3 moves if the tile
/// turns, and 5 if it goes straight. Most of those moves also shift other tiles, so among the many
/// shortest routes the mover picks the one that brings the other tiles nearest to their homes.
///
/// The board must have at least three rows, and only cells of the top row may be locked.
class TileMover {
 public:
  /// Each choice looks ahead by `lookahead` steps of the tile, at a cost of 3^lookahead.
  TileMover(const Puzzle& puzzle, const TileAtCell& board, int lookahead);

  [[nodiscard]] PaddedCell blank() const { return blank_; }
  /// Returns the cell of the tile with this home.
  [[nodiscard]] PaddedCell find(PaddedCell home) const { return cell_of_tile_[home]; }
  [[nodiscard]] const BlankPath& blank_path() const { return blank_path_; }

  void lock(PaddedCell padded) { open_[padded] = 0; }
  /// Moves the blank to a neighbouring cell, even a locked one.
  void step(PaddedCell to);
  /// Brings the blank to one of the eight cells around `tile`, heading for `waypoint`, which is one
  /// of those cells.
  void approach(PaddedCell tile, PaddedCell waypoint);
  /// Takes a tile one step nearer to `target`.
  void step_tile_towards(PaddedCell home, PaddedCell target);

 private:
  /// The blank goes `steps` cells around the tile, one way or the other, and then the tile moves.
  struct Detour {
    int score;
    int turn = 0;
    int steps = 0;
  };
  struct BlankStep {
    int score;
    PaddedCell to = 0;
  };

  /// Moves the blank without recording the move. Returns the change in the other tiles' penalty.
  int shift(PaddedCell to);
  [[nodiscard]] int penalty_of(PaddedCell from, PaddedCell to) const;
  [[nodiscard]] BlankStep best_blank_step(PaddedCell from, PaddedCell tile, PaddedCell waypoint,
                                          int depth) const;
  Detour best_detour(PaddedCell tile, PaddedCell target, int depth);
  int try_detour(PaddedCell tile, PaddedCell target, const Detour& detour, int depth);

  Size size_;
  int lookahead_;
  int move_score_;  // The score of one move, apart from the tiles that it shifts.
  PaddedCell blank_ = 0;
  std::vector<std::uint16_t> tile_at_;       // The home of the tile in each PaddedCell.
  std::vector<std::uint16_t> cell_of_tile_;  // The PaddedCell of the tile with each home.
  std::vector<std::uint8_t> open_;
  BlankPath blank_path_;
};

}  // namespace loyd::tiles
