// Internal. The blank's moves as letters, and sequences of them as numbers.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::tiles {

/// A sequence of moves, stored as a 1 bit followed by the letters, with the last letter in the
/// lowest bits. Comparing words as numbers orders them by length and then lexicographically.
using MoveWord = std::uint64_t;

inline constexpr MoveWord kEmptyWord = 1;

/// A single-tile letter is a Direction. A multi-tile letter below the board's width is the column
/// that the blank goes to; a higher letter is the width plus the row. In that metric a board has at
/// most 16 cells.
template <Metric M>
struct Alphabet {
  static constexpr int kLetters = M == Metric::stm ? 4 : 10;
  static constexpr int kBits = M == Metric::stm ? 2 : 4;
  static constexpr int kMaxLength = 63 / kBits;

  Size size;

  [[nodiscard]] static constexpr int length(MoveWord word) {
    return (std::bit_width(word) - 1) / kBits;
  }
  [[nodiscard]] static constexpr int last(MoveWord word) { return word & ((1 << kBits) - 1); }
  [[nodiscard]] static constexpr int letter(MoveWord word, int index) {
    return last(word >> (kBits * (length(word) - 1 - index)));
  }
  /// Returns the word without its first letter.
  [[nodiscard]] static constexpr MoveWord tail(MoveWord word) {
    const MoveWord mark = MoveWord{1} << (kBits * (length(word) - 1));
    return (word & (mark - 1)) | mark;
  }

  /// Returns the blank's cell after the move, or `cell` itself if the move is not legal there.
  [[nodiscard]] constexpr int target(int cell, int letter) const {
    if constexpr (M == Metric::stm) {
      const Direction direction = kDirections[letter];
      return can_step(size, cell, direction) ? cell + offset(size, direction) : cell;
    } else {
      if (letter < size.width) return cell - size.column(cell) + letter;
      const int row = letter - size.width;
      return row < size.height ? (row * size.width) + size.column(cell) : cell;
    }
  }

  /// Whether two consecutive moves are equivalent to one move or to none.
  [[nodiscard]] constexpr bool merge(int first, int second) const {
    if constexpr (M == Metric::stm) return kDirections[second] == opposite(kDirections[first]);
    return (first < size.width) == (second < size.width);
  }
};

}  // namespace loyd::tiles
