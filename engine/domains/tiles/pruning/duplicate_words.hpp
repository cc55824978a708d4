// Internal. Finds the sequences of blank moves that a shortest path never needs.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/pruning/alphabet.hpp"

namespace loyd::tiles {

inline constexpr int kMaxWordLength = Alphabet<Metric::stm>::kMaxLength;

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
