#include "heuristics/pdb/presets.hpp"

#include <algorithm>
#include <vector>

#include "heuristics/pdb/catalogue_text.hpp"
#include "pdb/stm/order.hpp"
#include "pdb/stm/shape_index.hpp"

namespace loyd::pdb {
namespace {

constexpr std::array<std::string_view, 3> kPresetNames{"small", "standard", "large"};

/// The partitions that `loyd pdb discover` chose for the goal blank-first. Checkpoints of version 1
/// depend on these lists, so do not edit them.
using PartitionTexts = std::vector<std::string_view>;

std::array<PartitionTexts, 3> chosen_4x4() {
  return {
      PartitionTexts{"1,4,5/2,3,6,7,10,11/8,9,12,13,14,15", "1,4,5,8,9,12/2,3,13/6,7,10,11,14,15",
                     "1,4,5,8,9,12/2,3,6,7,10,11/13,14,15", "1,4,5,8,9,12/2,3,6,7,11,15/10,13,14"},
      PartitionTexts{"1,2,3,4,5,6,7/8,9,10,11,12,13,14,15"},
      PartitionTexts{"1,2,3,4,5,6,7,10,11/8,9,12,13,14,15", "1,2,3,4,5,8,12/6,7,9,10,11,13,14,15"}};
}

std::array<PartitionTexts, 3> chosen_5x5() {
  return {PartitionTexts{"1,5,6,10,11,15/2,3,4,7,8,9/12,13,14,17,18,19/16,20,21,22,23,24",
                         "1,2,5,6,10,11/3,4,7,8,9,12/13,14,18,19,23,24/15,16,17,20,21,22",
                         "1,5,6,10,11,15/2,3,4,7,8,9/12,16,17,21,22/13,14,18,19,23,24/20"},
          PartitionTexts{"1,5,6,10,11,15/2,3,4,7,8,9/12,13,14,17,18,19/16,20,21,22,23,24",
                         "1,2,3,5,6,7/4,8,9,13,14,18,19/10,11,12,15,16,17/20,21,22,23,24",
                         "1,2,5,6,10,11/3,4,7,8,9,12/13,14,18,19,23,24/15,16,17,20,21,22",
                         "1,2,5,6,10,11/3,4,8,9,13,14/7/12/15/16,17,18,20,21,22,23/19/24",
                         "1,2,5,6,10,11/3/4,8,9,13,14,18,19/7/12/15,16,17,20,21,22/23/24",
                         "1,5,6,10,15,20/2,3,4,7,8,9/11,12,16,17,21,22/13,14,18,19,23,24"},
          PartitionTexts{"1,2,5,6,7,10/3,4,8,9/11,15,16,17,20,21,22/12,13,14,18,19,23,24",
                         "1,2,3,4,5,6,7/8,9,13,14,18,19,24/10/11,15,16,17,20,21,22/12/23",
                         "1,2,3,4,5,6,7/8,9/10/11,15,16,17,20,21,22/12,13,14,18,19,23,24",
                         "1,2,3,4,5,6,7/8,9/10,11,12,15,16,20,21/13,17,18,19,22,23,24/14",
                         "1,2,3,4,5,6,7/8,9/10,11,12,15,16,20,21/13,14,17,18,19,23,24/22",
                         "1,2,5,6,7,10/3,4/8,9,13,14,18,19,24/11,15,16,17,20,21,22/12/23",
                         "1,2,5,6,10,11/3,4/7/8,9,13,14,18,19,24/12/15,16,17,20,21,22,23",
                         "1,2,3,4,5,6,7/8,9,13,14,18,19,24/10/11/12/15,16,17,20,21,22,23",
                         "1,2,5,6,7,10/3,4/8,9,13,14,18,19,24/11/12/15,16,17,20,21,22,23",
                         "1,2,5,6,10,11/3,7,8,12,13/4,9,14,18,19,24/15,16,17,20,21,22,23"}};
}

/// The tiles of an upright board, in an order that keeps neighbours close: down the board in rows,
/// or, where rows are long, down one half and up the other. The blank's home is cell 0.
std::vector<int> tour(Size size) {
  const int split = size.width <= 3 ? size.width : size.width / 2;
  std::vector<int> cells;
  for (int cell = 1; cell < size.cells(); ++cell) {
    if (size.column(cell) < split) cells.push_back(cell);
  }
  for (int row = size.height - 1; row >= 0; --row) {
    for (int column = split; column < size.width; ++column)
      cells.push_back((row * size.width) + column);
  }
  return cells;
}

Size upright(Size size) {
  return {std::min(size.width, size.height), std::max(size.width, size.height)};
}

}  // namespace

Catalogue banded_catalogue(const tiles::Puzzle& puzzle, double table_bytes) {
  const Size size = upright(puzzle.size);
  const std::vector<int> cells = tour(size);
  const int tiles = static_cast<int>(cells.size());
  int most = std::min(tiles, kMaxPatternTiles);
  while (most > 1 && static_cast<double>(ShapeIndex::count_sets(size, most)) * block_bytes(most) >
                         table_bytes) {
    --most;
  }
  // Patterns are full except the one that holds the tiles nearest to the blank's home.
  Partition partition((tiles + most - 1) / most);
  for (int i = 0; i < tiles; ++i) partition[(tiles - 1 - i) / most] |= tiles::only(cells[i]);
  return Catalogue{.puzzle = {.size = size}, .partitions = {partition}}.moved_to(puzzle);
}

std::string_view preset_name(Preset preset) { return kPresetNames[static_cast<int>(preset)]; }

std::optional<Preset> preset_named(std::string_view name) {
  for (const Preset preset : kPresets) {
    if (preset_name(preset) == name) return preset;
  }
  return std::nullopt;
}

std::uint64_t preset_byte_limit(Preset preset, Size size) {
  const auto megabytes =
      size.cells() <= 16 ? std::array{8, 256, 2000} : std::array{200, 1000, 8000};
  return megabytes[static_cast<int>(preset)] * std::uint64_t{1'000'000};
}

Catalogue preset_catalogue(Preset preset, const tiles::Puzzle& puzzle) {
  return version1_catalogue(preset, puzzle);
}

Catalogue version1_catalogue(Preset preset, const tiles::Puzzle& puzzle) {
  require_table_size(puzzle.size);
  const Size size = puzzle.size;
  if (size != Size{4, 4} && size != Size{5, 5}) {
    constexpr std::array<double, 3> kTableBytes{2e6, 1e8, 6e8};
    return banded_catalogue(puzzle, kTableBytes[static_cast<int>(preset)]);
  }
  const tiles::Relabelling labels(Goal(Goal::Standard::blank_first).board(size));
  const PartitionTexts chosen =
      (size.width == 4 ? chosen_4x4() : chosen_5x5())[static_cast<int>(preset)];
  Catalogue catalogue{.puzzle = labels.puzzle(), .partitions = {}};
  for (const std::string_view line : chosen) {
    catalogue.partitions.push_back(parse_partition(line, labels));
  }
  catalogue = catalogue.moved_to(puzzle);
  // With the blank's home away from a corner, fewer patterns may share a table.
  while (catalogue.partitions.size() > 1 &&
         catalogue.table_bytes() > preset_byte_limit(preset, size)) {
    catalogue.partitions.pop_back();
  }
  return catalogue;
}

}  // namespace loyd::pdb
