// Internal. A collection of additive pattern databases (PDBs), whose estimate is a maximum of sums.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"
#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

/// Disjoint patterns, each given as the set of its tiles' homes. The sum of their PDB distances is
/// admissible.
using Partition = std::vector<CellSet>;

/// The most additive sums, and the most distinct patterns among them, that one heuristic can have.
inline constexpr std::size_t kMaxSums = 32;
inline constexpr std::size_t kMaxLookups = 64;

/// Several partitions of one puzzle's tiles. The estimate is the greatest of their sums.
struct Catalogue {
  Puzzle puzzle;
  std::vector<Partition> partitions;
  /// False if the partitions were chosen for one board, which their reflections would not suit.
  bool reflected = true;
  /// Canonical patterns that are no part of the estimate. Their PDBs are loaded all the same, so
  /// that the selection for a hard board can use them without building them.
  std::vector<Pattern> spare = {};

  /// Adds the partitions of another catalogue of the same puzzle.
  Catalogue& operator+=(const Catalogue& other) {
    partitions.insert(partitions.end(), other.partitions.begin(), other.partitions.end());
    spare.insert(spare.end(), other.spare.begin(), other.spare.end());
    return *this;
  }

  /// Returns the sums to maximise over. First comes each partition, with a one-tile pattern for
  /// every tile that it omits. Then, while there is room, come its images under the symmetries that
  /// fix the blank's home. Throws Fault::input if the partitions alone exceed the limits.
  [[nodiscard]] std::vector<Partition> additive_sums() const;

  /// Returns the distinct canonical patterns of the partitions and the spare ones, largest first.
  [[nodiscard]] std::vector<Pattern> tables() const;
  [[nodiscard]] std::uint64_t table_bytes() const;

  /// Adapts the partitions to another goal, or to the transposed board. It applies the symmetry
  /// that brings the two blanks' homes closest. The tile that then lies in the new blank's home
  /// moves to the old one.
  [[nodiscard]] Catalogue moved_to(const Puzzle& other) const;
};

/// Throws Fault::input if the board is too large for pattern databases.
void require_table_size(Size size);

/// Returns the distinct patterns of `additive_sums`, in order of first use.
[[nodiscard]] std::vector<CellSet> distinct_patterns(const std::vector<Partition>& additive_sums);

}  // namespace loyd::pdb
