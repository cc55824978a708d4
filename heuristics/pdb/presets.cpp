#include "heuristics/pdb/presets.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/spare_patterns.hpp"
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

/// The partitions that `selection::improve` chose for random boards from the spare patterns.
PartitionTexts standard_5x5() {
  return {"1,2,5,6,10,11/3,4,7,8,9,12/13,14,18,19,23,24/15,16,17,20,21,22",
          "1,2,3,5,6,7/4,8,9,14,19,24/10,11,15,16,20,21/12,13,17,18,22,23",
          "1,2,3,4,5,6/7,8,9,12,13,14/10,11,15,16,20,21/17,18,19,22,23,24",
          "1,2,5,6,7,10/3,4,8,9,13,14/11,12,16,17,21,22/15,18,19,20,23,24",
          "1,2,5,6,7,12/3,4,8,9,13,14/10,11,15,16,20,21/17,18,19,22,23,24"};
}

/// Reads partitions that were chosen for the goal blank-first, and adapts them to the puzzle.
Catalogue chosen_catalogue(const PartitionTexts& chosen, Preset preset, const Puzzle& puzzle) {
  const tiles::Relabelling relabelling(Goal(Goal::Standard::blank_first).board(puzzle.size));
  Catalogue catalogue{.puzzle = relabelling.puzzle(), .partitions = {}};
  for (const std::string_view line : chosen) {
    catalogue.partitions.push_back(parse_partition(line, relabelling));
  }
  catalogue = catalogue.moved_to(puzzle);
  // With the blank's home away from a corner, fewer patterns may share a table.
  while (catalogue.partitions.size() > 1 &&
         catalogue.table_bytes() > preset_byte_limit(preset, puzzle.size)) {
    catalogue.partitions.pop_back();
  }
  return catalogue;
}

/// Lists the tiles of a board that is no wider than it is high, in an order that keeps neighbours
/// close: down the board in rows or, if rows are long, down one half and up the other. The blank's
/// home is cell 0.
std::vector<int> band_order(Size size) {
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

/// The tiles of a kind form a compact patch with slanted edges. Patches that a flip maps onto each
/// other, such as rows or quadrants, give higher values on average, but both lookups then give the
/// same value, and the search is at least ten times slower.
///
/// These 4x4 patterns were chosen by measurement. The small preset takes the first pattern, the
/// standard preset the first three, and the large preset the last two.
constexpr std::array<std::string_view, 5> kFifteenKinds{
    "aabbabbeeeffeff", "aabbaebbaeefeff", "aaabeabbeefbeff", "aabbabbeffeefgg", "aaabeabbeffgefg"};

/// Returns the kinds of the tiles in the order in which a slanted line sweeps over them. Up to 9
/// tiles the PDB is exact, because parity distinguishes two tiles of the same kind.
std::string_view sweep_kinds(int tiles, bool fine) {
  switch (tiles) {
    case 3:
      return "aef";
    case 5:
      return "abefg";
    case 7:
      return "abcefgh";
    case 8:
      return "abcdefgh";
    case 9:
      return "aabcdefgh";
    case 11:
      return fine ? "aabbcdeefgh" : "aabbcceeffg";
    case 13:
      return fine ? "aaabbcceeffgg" : "aaabbbeeeffgg";
    case 14:
      return fine ? "aaabbcceeeffgg" : "aaaabbbeeeefff";
    default:
      return fine ? "aaaabbbeeefffgg" : "aaaabbbbeeeefff";
  }
}

/// Assigns the kinds along the board's longer side. A step across that side counts as `slant` steps
/// along it.
std::string slanted_kinds(Size size, int row, std::string_view sweep, int slant) {
  const int blank = (row * size.width) + size.width - 1;
  const std::vector<int> cells = string_cells(size, blank, Axis::row);
  std::vector<std::size_t> positions(cells.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::sort(positions, {}, [&](std::size_t position) {
    std::pair at{size.column(cells[position]), size.row(cells[position])};
    if (size.height > size.width) std::swap(at.first, at.second);
    return std::pair{at.first + (slant * at.second), at.first};
  });
  std::string kinds(cells.size(), 'a');
  for (std::size_t i = 0; i < positions.size(); ++i) kinds[positions[i]] = sweep[i];
  return kinds;
}

std::vector<std::string> preset_kinds(Preset preset, Size size, int row) {
  if (size == Size{4, 4}) {
    if (preset == Preset::large) return {kFifteenKinds.begin() + 3, kFifteenKinds.end()};
    return {kFifteenKinds.begin(), kFifteenKinds.begin() + (preset == Preset::small ? 1 : 3)};
  }
  const int tiles = size.cells() - 1;
  const std::string_view sweep = sweep_kinds(tiles, preset == Preset::large);
  std::vector<std::string> kinds{slanted_kinds(size, row, sweep, 1)};
  if (preset != Preset::small && tiles > 9) {
    const std::string backwards(sweep.rbegin(), sweep.rend());
    kinds.push_back(slanted_kinds(size, row, backwards, 2));
  }
  return kinds;
}

}  // namespace

Catalogue banded_catalogue(const Puzzle& puzzle, double table_bytes) {
  const auto [width, height] = std::minmax(puzzle.size.width, puzzle.size.height);
  const Size size{width, height};
  const std::vector<int> cells = band_order(size);
  const int tiles = static_cast<int>(cells.size());
  int most = std::min(tiles, kMaxPatternTiles);
  while (most > 1 && static_cast<double>(ShapeIndex::count_sets(size, most)) * block_bytes(most) >
                         table_bytes) {
    --most;
  }
  // Patterns are full except the one that holds the tiles nearest to the blank's home.
  Partition partition((tiles + most - 1) / most);
  for (int i = 0; i < tiles; ++i) partition[(tiles - 1 - i) / most] |= only(cells[i]);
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

Catalogue preset_catalogue(Preset preset, const Puzzle& puzzle) {
  Catalogue catalogue = preset == Preset::standard && puzzle.size == Size{5, 5}
                            ? chosen_catalogue(standard_5x5(), preset, puzzle)
                            : version1_catalogue(preset, puzzle);
  if (preset == Preset::small) return catalogue;
  catalogue.spare = spare_patterns(puzzle.size);
  while (!catalogue.spare.empty() &&
         catalogue.table_bytes() > preset_byte_limit(preset, puzzle.size)) {
    catalogue.spare.pop_back();
  }
  return catalogue;
}

Catalogue version1_catalogue(Preset preset, const Puzzle& puzzle) {
  require_table_size(puzzle.size);
  const Size size = puzzle.size;
  if (size != Size{4, 4} && size != Size{5, 5}) {
    constexpr std::array<double, 3> kTableBytes{2e6, 1e8, 6e8};
    return banded_catalogue(puzzle, kTableBytes[static_cast<int>(preset)]);
  }
  return chosen_catalogue((size.width == 4 ? chosen_4x4() : chosen_5x5())[static_cast<int>(preset)],
                          preset, puzzle);
}

std::vector<MtmPattern> mtm_patterns(Preset preset, const Puzzle& puzzle) {
  return version1_mtm_patterns(preset, puzzle);
}

std::vector<MtmPattern> version1_mtm_patterns(Preset preset, const Puzzle& puzzle) {
  std::set<MtmPattern> patterns;
  for (const bool transpose : {false, true}) {
    const Symmetry symmetry{.from = puzzle.size, .transpose = transpose};
    const Size size = symmetry.to();
    const int home_row = size.row(symmetry.cell(puzzle.blank_home));
    const int row = std::max(home_row, size.height - 1 - home_row);
    for (std::string& kinds : preset_kinds(preset, size, row)) {
      patterns.insert({size, row, std::move(kinds)});
    }
  }
  return {patterns.begin(), patterns.end()};
}

}  // namespace loyd::pdb
