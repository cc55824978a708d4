#include "engine/domains/tiles/symmetry.hpp"

#include "engine/domains/tiles/direction.hpp"

namespace loyd::tiles {

FloodFill::FloodFill(Size size) : width_(size.width), all_(all_cells(size)) {
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (can_step(size, cell, Direction::left)) has_left_ |= only(cell);
    if (can_step(size, cell, Direction::right)) has_right_ |= only(cell);
  }
}

std::vector<Symmetry> Symmetry::all(Size size) {
  std::vector<Symmetry> all(8);
  for (int i = 0; i < 8; ++i) all[i] = {size, (i & 1) != 0, (i & 2) != 0, (i & 4) != 0};
  return all;
}

std::vector<Symmetry> Symmetry::onto_itself(Size size) {
  std::vector<Symmetry> kept = all(size);
  std::erase_if(kept, [&](const Symmetry& symmetry) { return symmetry.to() != size; });
  return kept;
}

int Symmetry::cell(int cell) const {
  const int row = flip_rows ? from.height - 1 - from.row(cell) : from.row(cell);
  const int column = flip_columns ? from.width - 1 - from.column(cell) : from.column(cell);
  return transpose ? (column * from.height) + row : (row * from.width) + column;
}

CellSet Symmetry::cells(CellSet set) const {
  CellSet image = 0;
  for_each_cell(set, [&](int member) { image |= only(cell(member)); });
  return image;
}

}  // namespace loyd::tiles
