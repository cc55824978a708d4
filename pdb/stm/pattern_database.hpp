// Internal. A zero-aware pattern database (PDB) with one bit per entry (Clausecker and Reinefeld,
// 2019).
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/mapped_buffer.hpp"
#include "pdb/stm/order.hpp"
#include "pdb/stm/pattern.hpp"
#include "pdb/stm/shape_index.hpp"

namespace loyd::pdb {

/// The cell of each of a pattern's tiles, indexed by label, and the cell of the blank.
struct Placement {
  std::array<std::uint8_t, kMaxPatternTiles> cells;
  std::uint8_t blank;
};

/// The bytes that hold one bit for each of `shapes` shapes.
[[nodiscard]] constexpr std::uint64_t row_bytes(std::uint64_t shapes) { return (shapes + 7) / 8; }

/// Returns +1 or -1, for a move from an entry at `distance` to an entry that holds `bit`.
[[nodiscard]] constexpr int distance_change(int distance, unsigned bit) {
  return 1 - (2 * static_cast<int>((((distance + 1U) >> 1) ^ bit) & 1));
}

/// How many entries lie at each distance.
using Histogram = std::vector<std::uint64_t>;

/// An entry is identified by a shape and an order. Its distance is the fewest moves of the
/// pattern's own tiles that bring those tiles and the blank's region home. Each such move changes
/// the distance by exactly 1, so the PDB stores only bit 1 of the distance, and a neighbour's
/// distance supplies the rest.
///
/// Each order has a row of `row_bytes` bytes, in which shape s is bit s % 8 of byte s / 8. Most
/// moves keep the order, so a search's reads fall on few memory pages. An unreachable entry holds
/// 0.
class PatternDatabase {
 public:
  PatternDatabase(const Pattern& pattern, std::shared_ptr<const ShapeIndex> index,
                  MappedBuffer rows, Histogram histogram, std::uint64_t fingerprint);

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  [[nodiscard]] const ShapeIndex& index() const { return *index_; }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bits_.bytes(); }
  [[nodiscard]] std::uint64_t row_bits() const { return 8 * row_bytes(index_->size()); }
  /// The checksum of the PDB in the builder's layout. Checkpoints store it, so it must not change
  /// when the layout does.
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
  [[nodiscard]] const Histogram& histogram() const { return histogram_; }
  [[nodiscard]] int count() const { return count_; }

  /// Returns the index of the entry's bit.
  [[nodiscard]] std::uint64_t entry(const Placement& placement) const;
  [[nodiscard]] unsigned bit(std::uint64_t entry) const {
    return (bytes()[entry / 8] >> (entry % 8)) & 1U;
  }

  /// Finds the full distance by following decreasing entries to the goal, at about one memory read
  /// per move. Throws Fault::damaged if the entries do not lead to the goal.
  [[nodiscard]] int distance(Placement placement) const;

 private:
  [[nodiscard]] CellSet occupied(const Placement& placement) const;
  bool step_down(Placement& placement, unsigned wanted_bit) const;

  Pattern pattern_;
  int count_;
  FloodFill flood_;
  Placement goal_{};
  /// For each label and cell, the neighbouring cells that are nearer to that tile's home.
  std::array<std::array<CellSet, tiles::kMaxSetCells>, kMaxPatternTiles> nearer_cells_{};
  std::shared_ptr<const ShapeIndex> index_;
  MappedBuffer bits_;
  Histogram histogram_;
  std::uint64_t fingerprint_;
};

}  // namespace loyd::pdb
