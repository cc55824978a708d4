// Internal. Guesses at a pattern's gain that need no table of it.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "heuristics/selection/sample.hpp"

namespace loyd::selection {

/// A pattern's mean gain is close to a sum over its pairs and triples of tiles. Over random boards,
/// the tiles that get in each other's way are those whose homes are close. In the tree of one board
/// they are mostly those that stand badly on that board, wherever their homes are.
class TileInteractions {
 public:
  /// From the tiles' homes alone.
  explicit TileInteractions(const tiles::Puzzle& puzzle);
  /// From the tables of every set of up to `tiles` tiles, which is 2 or 3.
  TileInteractions(const Sample& sample, int tiles, const pdb::PdbSource& source,
                   const Control& control);

  [[nodiscard]] double gain(tiles::CellSet tiles) const;

  /// Cuts `tiles` into patterns of the given sizes, which add up to their number or more. It
  /// anneals on the gain and stops while still warm, so that repeated calls differ.
  [[nodiscard]] pdb::Partition cut(tiles::CellSet tiles, const std::vector<int>& sizes,
                                   std::mt19937_64& random) const;

 private:
  using Row = std::array<float, tiles::kMaxSetCells>;

  /// What `tile` adds to a pattern of `others`.
  [[nodiscard]] float marginal_gain(int tile, tiles::CellSet others) const;

  std::array<Row, tiles::kMaxSetCells> pairs_{};
  /// What three tiles gain beyond their pairs. Empty unless that was measured.
  std::vector<std::array<Row, tiles::kMaxSetCells>> triples_;
  double start_temperature_;  // At which annealing starts.
};

}  // namespace loyd::selection
