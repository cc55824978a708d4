// Internal. Counts the abstract states of a colouring without listing them.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "engine/domains/twisty/puzzle.hpp"

namespace loyd::twisty {

/// A count is that of all arrangements of the pieces, less those that parity and the sum of the
/// twists rule out. It is never too low, and it is exact for an orbit in which the moves can do
/// everything else, as they can in most puzzles. What one orbit forces on another is not counted.
class StateCounter {
 public:
  /// Slots among which the moves can exchange pieces.
  struct PieceOrbit {
    std::vector<Slot> slots;
    std::vector<Point> points;
    std::size_t orientations = 1;  ///< Those that the moves can give to a piece in one slot.
    std::size_t twist_sums = 1;    ///< Only one in this many sums of twists occurs.
    bool is_even = true;           ///< Whether every move is an even permutation of the pieces.
    double group_order = std::numeric_limits<double>::infinity();  ///< It is known if it is cheap.
  };

  explicit StateCounter(const Puzzle& puzzle);

  /// The orbits in which something moves.
  [[nodiscard]] const std::vector<PieceOrbit>& orbits() const { return orbits_; }

  /// Only the orbit's points are read, and their colours may have any labels below kMaxPoints.
  [[nodiscard]] static double count(const PieceOrbit& orbit, const Colouring& colouring);
  [[nodiscard]] double count(const Colouring& colouring) const;

 private:
  std::vector<PieceOrbit> orbits_;
};

}  // namespace loyd::twisty
