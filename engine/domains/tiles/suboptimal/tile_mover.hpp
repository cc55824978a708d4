// Internal. Carries one tile at a time across a board.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/padded_cell.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd {

/// The blank walks to a tile, and then circles it once for each step: 3 moves when the tile turns,
/// 5 when it goes straight on. Most of those moves shift other tiles, so of the many shortest ways
/// the porter takes the one that brings those nearest to their own homes.
///
/// Only cells of the top row may be locked, and the board has three rows or more.
class Porter {
 public:
  /// Each choice looks `foresight` steps of the tile ahead, which costs 3 to that power.
  Porter(const Puzzle& puzzle, const Homes& homes, int foresight);

  [[nodiscard]] Spot blank() const { return blank_; }
  /// Where the tile with this home stands.
  [[nodiscard]] Spot find(Spot home) const { return places_[home]; }
  [[nodiscard]] const Trail& trail() const { return trail_; }

  void lock(Spot spot) { open_[spot] = 0; }
  /// Moves the blank to a neighbour, locked or not.
  void step(Spot to);
  /// Brings the blank to one of the eight cells around a tile, heading for `aim`, which is one.
  void approach(Spot tile, Spot aim);
  /// Takes a tile one step nearer to `target`.
  void nudge(Spot home, Spot target);

 private:
  /// The blank goes `steps` cells around the tile, one way or the other, and then the tile moves.
  struct Circuit {
    int score;
    int turn = 0;
    int steps = 0;
  };
  struct Stride {
    int score;
    Spot to = 0;
  };

  /// Moves the blank without a record. Returns what that adds to the work still to do.
  int shift(Spot to);
  [[nodiscard]] int toll_of(Spot from, Spot to) const;
  [[nodiscard]] Stride best_stride(Spot from, Spot tile, Spot aim, int depth) const;
  Circuit best_circuit(Spot tile, Spot target, int depth);
  int try_circuit(Spot tile, Spot target, const Circuit& circuit, int depth);

  Size size_;
  int foresight_;
  int move_score_;  // What a move counts for, beside the tiles that it shifts.
  Spot blank_ = 0;
  std::vector<std::uint16_t> homes_;   // By spot.
  std::vector<std::uint16_t> places_;  // By home.
  std::vector<std::uint8_t> open_;
  Trail trail_;
};

}  // namespace loyd
