// Internal. Carries one tile at a time across a board.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/padded_cell.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// The blank walks to a tile, and then circles it once for each step: 3 moves when the tile turns,
/// 5 when it goes straight on. Most of those moves shift other tiles, so of the many shortest ways
/// the porter takes the one that brings those nearest to their own homes.
///
/// Only cells of the top row may be locked, and the board has three rows or more.
class TileMover {
 public:
  /// Each choice looks `lookahead` steps of the tile ahead, which costs 3 to that power.
  TileMover(const Puzzle& puzzle, const TileAtCell& homes, int lookahead);

  [[nodiscard]] PaddedCell blank() const { return blank_; }
  /// Where the tile with this home stands.
  [[nodiscard]] PaddedCell find(PaddedCell home) const { return places_[home]; }
  [[nodiscard]] const BlankPath& blank_path() const { return blank_path_; }

  void lock(PaddedCell padded) { open_[padded] = 0; }
  /// Moves the blank to a neighbour, locked or not.
  void step(PaddedCell to);
  /// Brings the blank to one of the eight cells around a tile, heading for `aim`, which is one.
  void approach(PaddedCell tile, PaddedCell aim);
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

  /// Moves the blank without a record. Returns what that adds to the work still to do.
  int shift(PaddedCell to);
  [[nodiscard]] int penalty_of(PaddedCell from, PaddedCell to) const;
  [[nodiscard]] BlankStep best_blank_step(PaddedCell from, PaddedCell tile, PaddedCell aim,
                                          int depth) const;
  Detour best_detour(PaddedCell tile, PaddedCell target, int depth);
  int try_detour(PaddedCell tile, PaddedCell target, const Detour& detour, int depth);

  Size size_;
  int lookahead_;
  int move_score_;  // What a move counts for, beside the tiles that it shifts.
  PaddedCell blank_ = 0;
  std::vector<std::uint16_t> homes_;   // By spot.
  std::vector<std::uint16_t> places_;  // By home.
  std::vector<std::uint8_t> open_;
  BlankPath blank_path_;
};

}  // namespace loyd::tiles
