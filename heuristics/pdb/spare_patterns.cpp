#include "heuristics/pdb/spare_patterns.hpp"

#include <array>

namespace loyd::pdb {
namespace {

struct SixTiles {
  std::array<int, 6> homes;
  int blank;
};

/// The candidates were the 92 compact patterns that TileInteractions::cut gave most often, over all
/// homes of the blank. These are the ones that were selected most often for 24 random boards.
constexpr auto kFiveByFive = std::to_array<SixTiles>({
    {{0, 1, 2, 5, 6, 7}, 3},    {{1, 2, 6, 7, 11, 12}, 0}, {{0, 1, 2, 3, 5, 6}, 4},
    {{0, 1, 2, 3, 6, 7}, 4},    {{0, 1, 2, 5, 7, 10}, 3},  {{0, 1, 2, 6, 7, 12}, 3},
    {{0, 1, 5, 6, 7, 8}, 2},    {{0, 1, 2, 3, 4, 6}, 5},   {{0, 1, 2, 5, 6, 10}, 3},
    {{0, 1, 5, 6, 7, 10}, 2},   {{1, 2, 5, 6, 7, 10}, 0},  {{0, 1, 3, 4, 5, 6}, 2},
    {{0, 1, 2, 3, 5, 7}, 4},    {{1, 2, 3, 5, 6, 7}, 0},   {{0, 1, 4, 5, 6, 9}, 2},
    {{3, 4, 5, 8, 9, 10}, 0},   {{0, 1, 2, 6, 7, 11}, 3},  {{1, 2, 3, 4, 6, 7}, 0},
    {{0, 1, 2, 5, 7, 12}, 3},   {{2, 3, 7, 8, 11, 12}, 0}, {{0, 1, 2, 3, 4, 7}, 5},
    {{0, 1, 2, 4, 6, 7}, 3},    {{3, 4, 8, 9, 10, 11}, 0}, {{0, 1, 2, 5, 6, 12}, 3},
    {{0, 1, 5, 6, 7, 12}, 2},   {{1, 2, 5, 6, 7, 12}, 0},  {{0, 1, 2, 3, 4, 5}, 6},
    {{1, 2, 3, 4, 5, 6}, 0},    {{1, 2, 3, 6, 7, 11}, 0},  {{0, 1, 5, 6, 7, 11}, 2},
    {{3, 4, 7, 8, 9, 11}, 0},   {{2, 5, 6, 7, 11, 12}, 3}, {{1, 6, 7, 11, 12, 13}, 0},
    {{6, 7, 8, 11, 12, 13}, 0},
});

}  // namespace

std::vector<Pattern> spare_patterns(Size size) {
  std::vector<Pattern> patterns;
  if (size != Size{5, 5}) return patterns;
  for (const auto& [homes, blank] : kFiveByFive) {
    Pattern& pattern = patterns.emplace_back(Pattern{.size = size, .blank = blank});
    for (const int home : homes) pattern.tiles |= only(home);
  }
  return patterns;
}

}  // namespace loyd::pdb
