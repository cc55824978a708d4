// Internal. Proposes partitions that are likely to be worth measuring.
#pragma once

#include <random>

#include "heuristics/selection/pattern_pool.hpp"
#include "heuristics/selection/tile_interactions.hpp"

namespace loyd::selection {

/// Keeps a few measured patterns, taken from `best` or from the PDBs that `best` already needs, and
/// divides the other tiles into compact patterns of at most `most` tiles. Tiles whose homes are
/// close interfere most, and a PDB improves on Manhattan distance only by such interference.
[[nodiscard]] pdb::Partition propose_partition(const pdb::Catalogue& best, const PatternPool& pool,
                                               int most, std::mt19937_64& random);

/// For a sample of one board's search tree, returns the partition with the greatest expected mean
/// gain. It combines measured patterns with new patterns of at most `most` tiles.
[[nodiscard]] pdb::Partition propose_for_board(const PatternPool& pool,
                                               const TileInteractions& interactions, int most,
                                               std::mt19937_64& random);

}  // namespace loyd::selection
