// Internal. Finds the sequences of blank moves that a shortest path never needs.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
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

/// How to treat words of equal length that have the same effect.
enum class Ties : std::uint8_t {
  pruned,  ///< Keep only the least word, which leaves one optimal path for every board.
  kept,    ///< Keep all the words, which leaves every optimal path.
};

/// A word is a *duplicate* from a cell if a lesser word from that cell moves the tiles in the same
/// way. With Ties::kept, the lesser word must also be shorter. A board's least optimal path
/// contains no duplicate, because replacing the duplicate would give a lesser path.
///
/// For each cell, returns in sorted order the duplicates of at most `depth` moves that contain no
/// other duplicate. The board may have up to 32 cells.
template <Metric M = Metric::stm>
[[nodiscard]] std::vector<std::vector<MoveWord>> duplicate_words(Size size, int depth,
                                                                 const Control& control,
                                                                 Ties ties = Ties::pruned);

}  // namespace loyd::tiles
