// Internal. Guesses at partitions that are worth the time to measure.
#pragma once

#include <random>

#include "heuristics/selection/pattern_pool.hpp"
#include "heuristics/selection/tile_interactions.hpp"

namespace loyd::selection {

/// Keeps a few measured patterns, from `best` or from the tables that it already pays for, and cuts
/// the other tiles into compact patterns of at most `most` tiles. Tiles whose homes are close get
/// in each other's way most, and that is all that a table knows beyond Manhattan distance.
[[nodiscard]] pdb::Partition propose_partition(const pdb::Catalogue& best, const PatternPool& pool,
                                               int most, std::mt19937_64& random);

/// For the sample of one board: the partition that promises the greatest mean gain, of measured
/// patterns and of new ones of at most `most` tiles.
[[nodiscard]] pdb::Partition propose_for_board(const PatternPool& pool,
                                               const TileInteractions& interactions, int most,
                                               std::mt19937_64& random);

}  // namespace loyd::selection
