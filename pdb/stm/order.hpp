// Internal. Ranks the *orders*, or permutations, of a pattern's tiles.
//
// A pattern's tiles have the *labels* 0, 1, 2 ... in the order of their homes, and the *positions*
// 0, 1, 2 ... in the reading order of their present cells. The digit of position p counts the
// earlier positions with a larger label, and an order's rank is the sum of digit(p) * p!. The goal
// has rank 0.
//
// Moving a tile between positions i and j changes only digits i to j. The move therefore keeps runs
// of i! consecutive ranks together, within groups of (j + 1)! ranks. The builder depends on that.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

inline constexpr std::array<std::uint32_t, kMaxPatternTiles + 1> kFactorial{
    1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880};

/// The bytes that hold one bit for each order of `count` tiles.
[[nodiscard]] constexpr std::uint32_t block_bytes(int count) { return (kFactorial[count] + 7) / 8; }

/// `cells[label]` is the cell of the tile with that label. Only the relative order of the cells
/// matters.
[[nodiscard]] inline std::uint32_t order_rank(std::span<const std::uint8_t> cells) {
  assert(cells.size() <= kMaxPatternTiles);
  std::uint32_t rank = 0;
  for (std::size_t label = 0; label < cells.size(); ++label) {
    std::uint32_t smaller = 0;
    std::uint32_t digit = 0;
    for (std::size_t i = 0; i < label; ++i) smaller += cells[i] < cells[label] ? 1 : 0;
    for (std::size_t i = label + 1; i < cells.size(); ++i) digit += cells[i] < cells[label] ? 1 : 0;
    rank += digit * kFactorial[smaller + digit];
  }
  return rank;
}

}  // namespace loyd::pdb
