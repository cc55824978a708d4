// Internal. The vector operations of the tile beam search in portable C++, and their types.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <limits>

#include "heuristics/learned/features.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::learned {

/// The sort key of a child that has not been generated yet. The high 32 bits are its score, and the
/// low 31 bits are its hash, which breaks ties. One addition updates both, and the bit between them
/// absorbs the carry from the hash.
using Rank = std::int64_t;

inline constexpr int kHashBits = 31;
inline constexpr Rank kHashCarry = Rank{1} << kHashBits;
/// The rank of a move that is pruned.
inline constexpr Rank kNoRank = std::numeric_limits<Rank>::max();

[[nodiscard]] constexpr std::uint32_t hash_of(Rank rank) { return rank & (kHashCarry - 1); }
[[nodiscard]] constexpr int score_of(Rank rank) { return static_cast<int>(rank >> 32); }
[[nodiscard]] constexpr Rank rank_of(int score, std::uint32_t hash) {
  return (Rank{score} << 32) | hash_of(hash);
}

/// One number for each hidden unit.
struct alignas(64) HiddenUnits {
  std::array<std::int16_t, Model::kUnits> values;
};

/// Whether a move takes its tile into the tile's home line, or out of it.
enum class LineChange : std::uint8_t { none, enters, leaves };

/// Precomputed masks for the two rows, or two columns, between which a tile moves.
struct Crossing {
  static constexpr int kPart = 32;

  /// Bit b of part p stands for the cell `first + p * kPart + b`.
  struct Cells {
    std::uint32_t others = 0;   ///< The cells of the home line, except the tile's own.
    std::uint32_t earlier = 0;  ///< Those of `others` that come before the tile's cell.
  };
  struct Line {
    std::array<Cells, Features::kMostCells / kPart> parts{};
    int weight = 0;  ///< The weight of one conflict, negated if the tile leaves the line.
  };

  int first = 0;
  int parts = 0;
  /// A tile is in its home line if its displacement, under this mask, has this value.
  std::uint8_t displacement_mask = 0;
  std::uint8_t displacement_at_home = 0;
  std::array<Line, 3> lines{};  ///< Indexed by LineChange.
};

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
        const bool in_home_line =
            (displacements[cell] & crossing.displacement_mask) == crossing.displacement_at_home;
        const bool earlier = ((line.parts[part].earlier >> bit) & 1) != 0;
        found +=
            static_cast<int>(in_home_line) & static_cast<int>(earlier != (board[cell] <= tile));
      }
    }
    return found * line.weight;
  }

  /// Bit i of the result is set if `low` < `ranks[i]` <= `high`. `count` is from 1 to 64, and up to
  /// three ranks past the end may be read.
  static std::uint64_t within(const Rank* ranks, int count, Rank low, Rank high) {
    assert(count >= 1 && count <= 64);
    std::uint64_t bits = 0;
    for (int i = 0; i < count; ++i) {
      bits |= (std::uint64_t{ranks[i] > low} & std::uint64_t{ranks[i] <= high}) << i;
    }
    return bits;
  }
};

}  // namespace loyd::learned
