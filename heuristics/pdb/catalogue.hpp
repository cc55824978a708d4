// Internal. Which tables an estimate adds up, and which sums it takes the maximum of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"
#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

/// Disjoint patterns, each given by its tiles' homes. Their distances add up to an estimate.
using Partition = std::vector<tiles::CellSet>;

/// The most sums, and the most different patterns in them, that one estimate can carry.
inline constexpr std::size_t kMaxSums = 32;
inline constexpr std::size_t kMaxLookups = 64;

/// Partitions of one puzzle's tiles. The estimate is the greatest of their sums.
struct Catalogue {
  tiles::Puzzle puzzle;
  std::vector<Partition> partitions;
  bool reflected = true;  ///< False if the partitions suit one board, and their images would not.

  /// Adds the partitions of another catalogue of the same puzzle.
  Catalogue& operator+=(const Catalogue& other) {
    partitions.insert(partitions.end(), other.partitions.begin(), other.partitions.end());
    return *this;
  }

  /// The sums that are taken: each partition, with any tile that it leaves out counted alone, and
  /// then, while there is room, its images under the symmetries that fix the blank's home. Throws
  /// Fault::input if the partitions themselves do not fit.
  [[nodiscard]] std::vector<Partition> additive_sums() const;

  /// The canonical patterns of the partitions, each once, largest first.
  [[nodiscard]] std::vector<Pattern> tables() const;
  [[nodiscard]] std::uint64_t table_bytes() const;

  /// The same shapes for another goal, or for the board turned on its side: flipped to bring the
  /// blanks' homes as close as they can be, after which a tile in the new home takes the old.
  [[nodiscard]] Catalogue moved_to(const tiles::Puzzle& other) const;
};

/// Throws Fault::input if the board is too large for tables.
void require_table_size(Size size);

/// The different patterns of `additive_sums`, in order of first use.
[[nodiscard]] std::vector<tiles::CellSet> distinct_patterns(
    const std::vector<Partition>& additive_sums);

}  // namespace loyd::pdb
