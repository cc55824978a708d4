// Internal. The types on which the vector operations of the tile beam search work.
#pragma once

#include <array>
#include <cstdint>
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

}  // namespace loyd::learned
