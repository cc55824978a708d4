// Internal. Numbers the orders in which a pattern's tiles can stand.
//
// A pattern's tiles are *labelled* 0, 1, 2 ... by their homes, and have *places* 0, 1, 2 ... as
// they stand in reading order. The digit of place p counts the earlier places with a larger label,
// and the rank of an order is the sum of digit(p) * p!. The goal has rank 0.
//
// Moving a tile between places i and j changes only digits i to j. It therefore keeps runs of i!
// ranks together, inside groups of (j + 1)!, and the builder depends on that.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

inline constexpr std::array<std::uint32_t, kMaxPatternTiles + 1> kFactorial{
    1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880};

/// The bytes that hold one bit for each order of `count` tiles.
[[nodiscard]] constexpr std::uint32_t block_bytes(int count) { return (kFactorial[count] + 7) / 8; }

/// `cells[label]` is where that tile stands; only the order of the values matters.
[[nodiscard]] inline std::uint32_t order_rank(std::span<const std::uint8_t> cells) {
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

/// The rank of the order that results when the tile at place `from` of order `rank` moves to place
/// `to`, and those between close up.
[[nodiscard]] std::uint32_t moved_rank(std::uint32_t rank, int from, int to);

}  // namespace loyd::pdb
