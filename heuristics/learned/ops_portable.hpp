// Internal. The vector operations of the tile beam search, in portable C++.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "heuristics/learned/vector_types.hpp"

namespace loyd::learned {

struct PortableOps {
  static void copy_chunk(const std::uint8_t* from, std::uint8_t* to) { std::memcpy(to, from, 32); }

  static void shift(const std::int16_t* sums, const HiddenUnits& shift, std::int16_t* shifted) {
    HiddenUnits result;
    for (int i = 0; i < Model::kUnits; ++i) result.values[i] = sums[i] + shift.values[i];
    std::ranges::copy(result.values, shifted);
  }

  /// Returns the hidden layer's part of the score, after adding `shift` to the units' sums.
  static int output(const std::int16_t* sums, const HiddenUnits& shift,
                    const HiddenUnits& outputs) {
    int total = 0;
    for (int i = 0; i < Model::kUnits; ++i) {
      total += std::max<std::int16_t>(sums[i] + shift.values[i], 0) * outputs.values[i];
    }
    return total >> Model::kOutputShift;
  }

  /// Returns the change that a move makes to the total weight of the conflicts. It may read up to
  /// Crossing::kPart bytes past the end of the board and of the displacements.
  static int conflicts(const std::uint8_t* board, const std::uint8_t* displacements,
                       const Crossing& crossing, LineChange line_change, std::uint8_t tile) {
    const Crossing::Line& line = crossing.lines[static_cast<int>(line_change)];
    int found = 0;
    for (int part = 0; part < crossing.parts; ++part) {
      for (std::uint32_t rest = line.parts[part].others; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        const int cell = crossing.first + (part * Crossing::kPart) + bit;
        const bool resident =
            (displacements[cell] & crossing.displacement_mask) == crossing.displacement_at_home;
        const bool earlier = ((line.parts[part].earlier >> bit) & 1) != 0;
        found += static_cast<int>(resident) & static_cast<int>(earlier != (board[cell] <= tile));
      }
    }
    return found * line.weight;
  }

  /// Bit i of the result is set if `low` < `ranks[i]` <= `high`. `count` is from 1 to 64, and up to
  /// three ranks past the end may be read.
  static std::uint64_t within(const Rank* ranks, int count, Rank low, Rank high) {
    std::uint64_t bits = 0;
    for (int i = 0; i < count; ++i) {
      bits |= (std::uint64_t{ranks[i] > low} & std::uint64_t{ranks[i] <= high}) << i;
    }
    return bits;
  }
};

}  // namespace loyd::learned
