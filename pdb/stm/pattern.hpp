// Internal. What one table is about.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"
#include "engine/domains/tiles/symmetry.hpp"

namespace loyd::pdb {

inline constexpr int kMaxPatternTiles = 9;

/// Some tiles of a puzzle, and all that their table depends on. The other tiles move for free, so
/// the goal matters only through the free region that holds the blank's home.
struct Pattern {
  Size size;
  tiles::CellSet tiles = 0;  ///< Their homes.
  int blank = 0;             ///< The first cell of that region.

  static Pattern of(const tiles::Puzzle& puzzle, tiles::CellSet tiles);

  [[nodiscard]] int count() const { return std::popcount(tiles); }
  [[nodiscard]] tiles::CellSet blank_region() const {
    return tiles::FloodFill(size).region(blank, tiles);
  }
  [[nodiscard]] Pattern under(const tiles::Symmetry& symmetry) const;

  /// The flip or turn that gives `canonical()`.
  [[nodiscard]] tiles::Symmetry to_canonical() const;
  /// The one image of this pattern for which a table is built: the least, on a board that is no
  /// wider than it is high.
  [[nodiscard]] Pattern canonical() const { return under(to_canonical()); }
  /// The tiles of each of the puzzle's patterns for which this one, a canonical one, stands.
  [[nodiscard]] std::vector<tiles::CellSet> served_in(const tiles::Puzzle& puzzle) const;

  auto operator<=>(const Pattern&) const = default;
};

/// "1,2,5": the cells in reading order.
[[nodiscard]] std::string list_cells(tiles::CellSet cells, char separator = ',');

}  // namespace loyd::pdb
