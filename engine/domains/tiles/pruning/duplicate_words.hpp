// Internal. Finds the sequences of blank moves that a shortest path never needs.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/pruning/alphabet.hpp"

namespace loyd::tiles {

inline constexpr int kMaxWordLength = Alphabet<Metric::stm>::kMaxLength;

/// What becomes of words of one length that have the same effect.
enum class Ties : std::uint8_t {
  pruned,  ///< Only the smallest is kept, which leaves one optimal path of every board.
  kept,    ///< All are kept, which leaves every optimal path.
};

/// A word is a *duplicate* from a cell when a smaller word from that cell moves the tiles in the
/// same way; where ties are kept, that word must be shorter. The smallest optimal path of any board
/// contains none, since swapping one out would give a smaller path. Returns, for each cell, its
/// duplicates of at most `depth` moves that contain no other, in order. The board has at most 32
/// cells.
template <Metric M = Metric::stm>
[[nodiscard]] std::vector<std::vector<MoveWord>> duplicate_words(Size size, int depth,
                                                                 const Control& control,
                                                                 Ties ties = Ties::pruned);

}  // namespace loyd::tiles
