// Kinds are compact patches with slanted edges. Patches that a flip maps onto each other, such as
// rows or quadrants, give higher values on average but the same one in both readings, and lose
// tenfold or more.
#include "heuristics/pdb/mtm_presets.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace loyd::pdb {
namespace {

/// Chosen by measurement. A preset takes the first one, the first three, or the rest.
constexpr std::array<std::string_view, 5> kFifteenKinds{
    "aabbabbeeeffeff", "aabbaebbaeefeff", "aaabeabbeefbeff", "aabbabbeffeefgg", "aaabeabbeffgefg"};

/// The kinds of the tiles in the order of a slanted sweep, by the number of tiles. Up to 9 tiles,
/// the table is exact: parity tells two tiles of one kind apart.
std::string_view kinds_in_turn(int tiles, bool fine) {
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

/// Deals kinds out along the board's longer side. A step across that side counts as `slant` steps
/// along it.
std::string slanted_kinds(Size size, int row, std::string_view in_turn, int slant) {
  const int blank = (row * size.width) + size.width - 1;
  const std::vector<int> cells = string_cells(size, blank, tiles::Axis::row);
  std::vector<std::size_t> places(cells.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](std::size_t place) {
    std::pair at{size.column(cells[place]), size.row(cells[place])};
    if (size.height > size.width) std::swap(at.first, at.second);
    return std::pair{at.first + (slant * at.second), at.first};
  });
  std::string kinds(cells.size(), 'a');
  for (std::size_t i = 0; i < places.size(); ++i) kinds[places[i]] = in_turn[i];
  return kinds;
}

std::vector<std::string> preset_kinds(Preset preset, Size size, int row) {
  if (size == Size{4, 4}) {
    if (preset == Preset::large) return {kFifteenKinds.begin() + 3, kFifteenKinds.end()};
    return {kFifteenKinds.begin(), kFifteenKinds.begin() + (preset == Preset::small ? 1 : 3)};
  }
  const int tiles = size.cells() - 1;
  const std::string_view in_turn = kinds_in_turn(tiles, preset == Preset::large);
  std::vector<std::string> kinds{slanted_kinds(size, row, in_turn, 1)};
  if (preset != Preset::small && tiles > 9) {
    const std::string backwards(in_turn.rbegin(), in_turn.rend());
    kinds.push_back(slanted_kinds(size, row, backwards, 2));
  }
  return kinds;
}

}  // namespace

std::vector<MtmPattern> mtm_patterns(Preset preset, const tiles::Puzzle& puzzle) {
  return version1_slide_patterns(preset, puzzle);
}

std::vector<MtmPattern> version1_slide_patterns(Preset preset, const tiles::Puzzle& puzzle) {
  std::set<MtmPattern> patterns;
  for (const bool transpose : {false, true}) {
    const tiles::Symmetry turn{.from = puzzle.size, .transpose = transpose};
    const Size size = turn.to();
    const int home_row = size.row(turn.cell(puzzle.blank_home));
    const int row = std::max(home_row, size.height - 1 - home_row);
    for (std::string& kinds : preset_kinds(preset, size, row)) {
      patterns.insert({size, row, std::move(kinds)});
    }
  }
  return {patterns.begin(), patterns.end()};
}

}  // namespace loyd::pdb
