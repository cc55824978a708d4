#include "heuristics/learned/features.hpp"

#include <fmt/core.h>

#include "engine/base/error.hpp"

namespace loyd::learned {

Features::Features(const tiles::Puzzle& puzzle) : puzzle_(puzzle), cells_(puzzle.size.cells()) {
  if (cells_ > kMostCells) {
    throw Error(Fault::input, fmt::format("models serve boards of up to {} cells, not {}",
                                          kMostCells, puzzle.size.to_string()));
  }
  for (int cell = 0; cell < cells_; ++cell) {
    lines_[static_cast<int>(Axis::row)][cell] = puzzle.size.row(cell);
    lines_[static_cast<int>(Axis::column)][cell] = puzzle.size.column(cell);
  }
  home_lines_ = lines_;
  for (auto& home_line : home_lines_) home_line[puzzle.blank_home] = Size::kMaxSide;

  for (int cell = 0; cell < cells_; ++cell) {
    for (int tile = 0; tile < cells_; ++tile) {
      displacements_.push_back(tile == puzzle.blank_home
                                   ? kBlankDisplacement
                                   : displacement_of(offset_between(cell, tile)));
    }
    for (std::size_t pairing = 0; pairing < kPairings.size(); ++pairing) {
      const int other = cell_at_offset(cell, kPairings[pairing]);
      if (other < 0) continue;
      adjacent_pairs_.push_back(
          {pair(pairing, 0, 0), static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(other)});
    }
  }
}

int Features::cell_at_offset(int cell, Offset offset) const {
  const int row = line(Axis::row, cell) + offset.rows;
  const int column = line(Axis::column, cell) + offset.columns;
  const Size size = puzzle_.size;
  const bool inside = row >= 0 && row < size.height && column >= 0 && column < size.width;
  return inside ? (row * size.width) + column : -1;
}

}  // namespace loyd::learned
