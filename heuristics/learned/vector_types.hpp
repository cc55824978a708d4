// Internal. What the tile beam's vector operations work on.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "heuristics/learned/features.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::learned {

/// A child that has not been made: its score in the high 32 bits, and in the low 31 its hash, which
/// thereby breaks ties. One addition updates both, and the bit between them takes the hash's carry.
using Rank = std::int64_t;

inline constexpr int kHashBits = 31;
inline constexpr Rank kHashCarry = Rank{1} << kHashBits;
/// The rank of a move that is not to be made.
inline constexpr Rank kNoRank = std::numeric_limits<Rank>::max();

[[nodiscard]] constexpr std::uint32_t hash_of(Rank rank) { return rank & (kHashCarry - 1); }
[[nodiscard]] constexpr int score_of(Rank rank) { return static_cast<int>(rank >> 32); }
[[nodiscard]] constexpr Rank rank_of(int score, std::uint32_t hash) {
  return (Rank{score} << 32) | hash_of(hash);
}

/// A number for each hidden unit.
struct alignas(64) HiddenUnits {
  std::array<std::int16_t, Model::kUnits> values;
};

/// What a move does to the line that is its tile's home.
enum class LineChange : std::uint8_t { none, enters, leaves };

/// The two rows, or columns, between which a tile moves.
struct Crossing {
  static constexpr int kPart = 32;

  /// Bit b of part p stands for the cell `first + p * kPart + b`.
  struct Cells {
    std::uint32_t others = 0;   ///< The home line, without the tile's own cell.
    std::uint32_t earlier = 0;  ///< Those of them that come before it.
  };
  struct Line {
    std::array<Cells, Features::kMostCells / kPart> parts{};
    int weight = 0;  ///< Of a conflict: negative if the tile leaves it behind.
  };

  int first = 0;
  int parts = 0;
  /// These bits of a tile's errand have this value if it stands in its home line.
  std::uint8_t displacement_mask = 0;
  std::uint8_t displacement_at_home = 0;
  std::array<Line, 3> lines{};  ///< By LineChange.
};

}  // namespace loyd::learned
