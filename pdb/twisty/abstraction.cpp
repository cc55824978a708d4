#include "pdb/twisty/abstraction.hpp"

#include <cmath>

#include "pdb/twisty/projection.hpp"

namespace loyd::twisty {
namespace {

double seconds_per_entry(std::size_t moves) { return (4 + (0.5 * moves)) * 1e-9; }

}  // namespace

double TableShape::bytes() const {
  const double row_bytes = 8 * (std::ceil(columns / kEntriesPerWord) + std::ceil(moves / 2.0) + 1);
  return (rows * row_bytes) + (columns * ((2.0 * moves) + (2.0 * fold) + 8));
}

double TableShape::seconds() const {
  // A row's move is found once, and then visited at each of several depths.
  const double row_move_seconds = (120 + (width * (0.5 + (fold / 12.0)))) * 1e-9;
  const double column_move_seconds = (40.0 + width) * 1e-9;
  return (rows * columns * seconds_per_entry(moves)) + (rows * moves * row_move_seconds) +
         (columns * (moves + fold) * column_move_seconds);
}

pdb::BuildCost TableShape::cost() const {
  // A coordinate holds its states and its transitions twice, and a few numbers for each value.
  const double scratch = (rows + columns) * ((4.0 * moves) + (3.0 * width) + 64);
  return {.entries = static_cast<std::uint64_t>(rows * columns),
          .table_bytes = static_cast<std::uint64_t>(bytes()),
          .peak_bytes = static_cast<std::uint64_t>(bytes() + scratch),
          .seconds = seconds()};
}

TableShape shape_of(const Puzzle& puzzle, const Abstraction& abstraction) {
  return {abstraction.rows, abstraction.columns, puzzle.moves().size(), abstraction.fold.size(),
          changing_points(puzzle, abstraction.row_colouring).size()};
}

double allowed_build_seconds(double bytes, std::size_t moves) {
  constexpr double kEntriesPerByte = 4;
  constexpr double kAllowanceForCoordinates = 1.5;
  return bytes * kEntriesPerByte * seconds_per_entry(moves) * kAllowanceForCoordinates;
}

}  // namespace loyd::twisty
