#include "pdb/stm/pattern.hpp"

#include <algorithm>
#include <cassert>

namespace loyd::pdb {

Pattern Pattern::of(const Puzzle& puzzle, CellSet tiles) {
  assert(!has(tiles, puzzle.blank_home));
  const CellSet region = FloodFill(puzzle.size).region(puzzle.blank_home, tiles);
  return {.size = puzzle.size, .tiles = tiles, .blank = std::countr_zero(region)};
}

Pattern Pattern::under(const Symmetry& symmetry) const {
  return of({.size = symmetry.to(), .blank_home = symmetry.cell(blank)}, symmetry.cells(tiles));
}

Symmetry Pattern::to_canonical() const {
  return std::ranges::min(Symmetry::all(size), {},
                          [&](const Symmetry& symmetry) { return under(symmetry); });
}

std::vector<CellSet> Pattern::served_in(const Puzzle& puzzle) const {
  std::vector<CellSet> images;
  for (const Symmetry& symmetry : Symmetry::all(size)) {
    if (symmetry.to() != puzzle.size) continue;
    const Pattern image = under(symmetry);
    if (has(image.blank_region(), puzzle.blank_home) &&
        std::ranges::count(images, image.tiles) == 0) {
      images.push_back(image.tiles);
    }
  }
  return images;
}

std::string list_cells(CellSet cells, char separator) {
  std::string text;
  for_each_cell(cells, [&](int cell) { text += separator + std::to_string(cell); });
  return text.erase(0, 1);
}

}  // namespace loyd::pdb
