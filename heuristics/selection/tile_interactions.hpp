// Internal. Estimates a pattern's gain without building its PDB.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "heuristics/selection/sample.hpp"

namespace loyd::selection {

/// A pattern's mean gain is close to a sum over its pairs and triples of tiles. Over random boards,
/// the tiles that interfere are those whose homes are close. In the search tree of one board, they
/// are mostly the tiles that are badly placed on that board, wherever their homes are.
class TileInteractions {
 public:
  /// Estimates the interactions from the tiles' homes alone.
  explicit TileInteractions(const tiles::Puzzle& puzzle);
  /// Measures the interactions with the PDB of every set of up to `tiles` tiles, where `tiles` is 2
  /// or 3.
  TileInteractions(const Sample& sample, int tiles, const pdb::PdbSource& source,
                   const Control& control);

  [[nodiscard]] double gain(tiles::CellSet tiles) const;

  /// Divides `tiles` into patterns of the given sizes, whose sum must be at least the number of
  /// tiles. It maximises the gain by simulated annealing, and stops early so that repeated calls
  /// differ.
  [[nodiscard]] pdb::Partition cut(tiles::CellSet tiles, const std::vector<int>& sizes,
                                   std::mt19937_64& random) const;

 private:
  using Row = std::array<float, tiles::kMaxSetCells>;

  /// Returns the gain that `tile` adds to a pattern of `others`.
  [[nodiscard]] float marginal_gain(int tile, tiles::CellSet others) const;

  std::array<Row, tiles::kMaxSetCells> pairs_{};
  /// What each triple gains beyond its pairs. It is empty unless triples were measured.
  std::vector<std::array<Row, tiles::kMaxSetCells>> triples_;
  double start_temperature_;  // For the annealing in `cut`.
};

}  // namespace loyd::selection
