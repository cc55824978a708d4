// Internal. Chooses the patterns whose tables guide the search for a partial goal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"

namespace loyd::partial {

/// The most look-ups for one state.
inline constexpr std::size_t kMaxViews = 8;

/// One look-up. Groups of tiles that are mirror images of each other share a pattern and its table.
struct View {
  std::size_t pattern = 0;
  std::vector<std::uint8_t> tiles;  ///< The tile of the puzzle for each tile of the pattern.
  std::vector<std::uint8_t> cells;  ///< The cell of the pattern for each cell of the puzzle.
};

struct Plan {
  std::vector<Puzzle> patterns;
  std::vector<View> views;
  bool is_exact = false;  ///< One table has the distances of the puzzle itself.
};

/// The tables take at most `bytes` together. If one table can hold the whole puzzle, that is the
/// plan. Otherwise one pattern has all the tiles as a single class, and the others are groups of
/// classes that are as large as the bytes allow. Every table counts every move, so the heuristic is
/// the maximum of the views, and not their sum.
[[nodiscard]] Plan choose_patterns(const Puzzle& puzzle, std::uint64_t bytes);

}  // namespace loyd::partial
