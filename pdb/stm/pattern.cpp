#include "pdb/stm/pattern.hpp"

#include <algorithm>

namespace loyd::pdb {

Pattern Pattern::of(const tiles::Puzzle& puzzle, tiles::CellSet tiles) {
  const tiles::CellSet region = tiles::FloodFill(puzzle.size).region(puzzle.blank_home, tiles);
  return {.size = puzzle.size, .tiles = tiles, .blank = std::countr_zero(region)};
}

Pattern Pattern::under(const tiles::Symmetry& symmetry) const {
  return of({.size = symmetry.to(), .blank_home = symmetry.cell(blank)}, symmetry.cells(tiles));
}

tiles::Symmetry Pattern::to_canonical() const {
  return std::ranges::min(tiles::Symmetry::all(size), {},
                          [&](const tiles::Symmetry& symmetry) { return under(symmetry); });
}

std::vector<tiles::CellSet> Pattern::served_in(const tiles::Puzzle& puzzle) const {
  std::vector<tiles::CellSet> images;
  for (const tiles::Symmetry& symmetry : tiles::Symmetry::all(size)) {
    if (symmetry.to() != puzzle.size) continue;
    const Pattern image = under(symmetry);
    if (tiles::has(image.blank_region(), puzzle.blank_home) &&
        std::ranges::count(images, image.tiles) == 0) {
      images.push_back(image.tiles);
    }
  }
  return images;
}

std::string list_cells(tiles::CellSet cells, char separator) {
  std::string text;
  tiles::for_each_cell(cells, [&](int cell) {
    if (!text.empty()) text += separator;
    text += std::to_string(cell);
  });
  return text;
}

}  // namespace loyd::pdb
