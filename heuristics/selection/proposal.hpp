// Internal. Proposes partitions that are likely to be worth measuring.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "heuristics/selection/pattern_pool.hpp"
#include "heuristics/selection/sample.hpp"

namespace loyd::selection {

/// Estimates a pattern's mean gain without building its PDB, as a sum over its pairs and triples of
/// tiles. Over random boards, the tiles that interfere are those whose homes are close. In the
/// search tree of one board, they are mostly the tiles that are badly placed on that board,
/// wherever their homes are.
class TileInteractions {
 public:
  /// Estimates the interactions from the tiles' homes alone.
  explicit TileInteractions(const Puzzle& puzzle);
  /// Measures the interactions with the PDB of every set of up to `tiles` tiles, where `tiles` is 2
  /// or 3.
  TileInteractions(const Sample& sample, int tiles, const pdb::PdbSource& source,
                   const Control& control);

  [[nodiscard]] double gain(CellSet tiles) const;

  /// Divides `tiles` into patterns of the given sizes, whose sum must be at least the number of
  /// tiles. It maximises the gain by simulated annealing, and stops early so that repeated calls
  /// differ.
  [[nodiscard]] Partition cut(CellSet tiles, const std::vector<int>& sizes,
                              std::mt19937_64& random) const;

 private:
  using Row = std::array<float, tiles::kMaxSetCells>;

  /// Returns the gain that `tile` adds to a pattern of `others`.
  [[nodiscard]] float marginal_gain(int tile, CellSet others) const;

  std::array<Row, tiles::kMaxSetCells> pairs_{};
  /// What each triple gains beyond its pairs. It is empty unless triples were measured.
  std::vector<std::array<Row, tiles::kMaxSetCells>> triples_;
  double start_temperature_;  // For the annealing in `cut`.
};

/// Keeps a few measured patterns, taken from `best` or from the PDBs that `best` already needs, and
/// divides the other tiles into compact patterns of at most `most` tiles. Tiles whose homes are
/// close interfere most, and a PDB improves on Manhattan distance only by such interference.
[[nodiscard]] Partition propose_partition(const Catalogue& best, const PatternPool& pool, int most,
                                          std::mt19937_64& random);

/// For a sample of one board's search tree, returns the partition with the greatest expected mean
/// gain. It combines measured patterns with new patterns of at most `most` tiles.
[[nodiscard]] Partition propose_for_board(const PatternPool& pool,
                                          const TileInteractions& interactions, int most,
                                          std::mt19937_64& random);

}  // namespace loyd::selection
