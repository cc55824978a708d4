// Internal. The pattern that identifies a pattern database.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"
#include "engine/domains/tiles/symmetry.hpp"

namespace loyd::pdb {

using tiles::all_cells, tiles::for_each_cell, tiles::has, tiles::only;
using tiles::CellSet, tiles::FloodFill, tiles::Puzzle, tiles::Symmetry;

inline constexpr int kMaxPatternTiles = 9;

/// A subset of a puzzle's tiles, with everything else that their PDB depends on. The other tiles
/// move at no cost, so the blank's home matters only through the connected free region that
/// contains it.
struct Pattern {
  Size size;
  CellSet tiles = 0;  ///< The homes of the pattern's tiles.
  int blank = 0;      ///< The first cell of the blank's region in the goal.

  static Pattern of(const Puzzle& puzzle, CellSet tiles);

  [[nodiscard]] int count() const { return std::popcount(tiles); }
  [[nodiscard]] CellSet blank_region() const { return FloodFill(size).region(blank, tiles); }
  [[nodiscard]] Pattern under(const Symmetry& symmetry) const;

  /// The symmetry that maps this pattern to `canonical()`.
  [[nodiscard]] Symmetry to_canonical() const;
  /// The representative of this pattern's symmetry class, for which the PDB is built. It is the
  /// least image on a board that is no wider than it is high.
  [[nodiscard]] Pattern canonical() const { return under(to_canonical()); }
  /// For a canonical pattern, returns the tiles of each of the puzzle's patterns that it
  /// represents.
  [[nodiscard]] std::vector<CellSet> served_in(const Puzzle& puzzle) const;

  auto operator<=>(const Pattern&) const = default;
};

/// Lists the cells in reading order, as in "1,2,5".
[[nodiscard]] std::string list_cells(CellSet cells, char separator = ',');

}  // namespace loyd::pdb
