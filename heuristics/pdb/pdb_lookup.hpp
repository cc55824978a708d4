// Internal. The data structures of the PDB heuristic.
//
// A *lookup* is one pattern of the puzzle, read from the PDB of its canonical form. An *additive
// sum* adds up the lookups of one partition. Sums share lookups, and a move changes only the
// lookups whose patterns hold the moved tile. Each of those is read once, however many sums use it.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "heuristics/pdb/catalogue.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// The layout for boards of up to 16 cells, in which a search node takes one cache line.
struct NarrowLayout {
  static constexpr int kLanes = 16;
  static constexpr std::size_t kSums = 8;
  using LookupSet = std::uint32_t;
};

/// The layout that fits every catalogue, in which a search node takes two cache lines.
struct WideLayout {
  static constexpr int kLanes = 32;
  static constexpr std::size_t kSums = kMaxSums;
  using LookupSet = std::uint64_t;
};

/// The heuristic state that a node carries. The *budget* is the greatest estimate that the node may
/// have, and additive sum v equals budget - 2 * (slack[v] - kNoSlack). A move lowers the budget by
/// 1. If the move also lowers the sum, the slack stays the same; if it raises the sum, the slack
/// falls by 1. A sum exceeds the budget when the top bit of its byte clears. Unused bytes repeat
/// the first sum.
///
/// A byte can hold a sum that is up to 254 moves under the budget, far more than any feasible
/// search needs.
template <class Layout>
struct PdbValue {
  static constexpr int kNoSlack = 0x80;

  Layout::LookupSet odd;   ///< Bit 0 of each lookup's distance.
  Layout::LookupSet high;  ///< Bit 1 of each lookup's distance, which is what the PDB stores.
  std::array<std::uint8_t, Layout::kSums> slack;
  std::int16_t budget;

  /// Records that the lookup `member` has moved to an entry that holds `bit`. Returns 1 if its
  /// distance rose, and 0 if it fell. Bit 1 flips when an odd distance rises or an even distance
  /// falls.
  unsigned advance(Layout::LookupSet member, unsigned bit) {
    assert(std::has_single_bit(member) && bit <= 1);
    const auto changed =
        static_cast<Layout::LookupSet>((high ^ -typename Layout::LookupSet{bit}) & member);
    const unsigned rose = changed == (odd & member) ? 1 : 0;
    high ^= changed;
    odd ^= member;
    return rose;
  }
};

template <class Layout>
struct alignas(32) PdbLookup {
  /// The lane that receives the blank's cell in the `pick` shuffle.
  static constexpr int kBlankLane = 15;
  static_assert(kMaxPatternTiles <= kBlankLane);
  /// As a shuffle index this gives 0. As a cell it sorts last and occupies nothing.
  static constexpr std::uint8_t kNothing = 0xFF;

  /// What a move subtracts from each sum's slack, indexed by whether the distance rose.
  std::array<std::array<std::uint8_t, Layout::kSums>, 2> charge{};
  /// The shuffle that extracts the pattern. For each 16-byte half of a CellOfTile, it gives the
  /// lane of the tile with each label, or kNothing.
  std::array<std::uint8_t, Layout::kLanes> pick{};
  /// Maps each cell to its image on the PDB's canonical board.
  std::array<std::uint8_t, Layout::kLanes> to_table{};
  std::array<std::uint8_t, 16> unused{};  ///< kNothing in the lanes past the last label.
  /// The tile with each label, and the blank in kBlankLane.
  std::array<std::uint8_t, 16> tiles{};
  ShapeIndex::Lookup index;
  const std::uint8_t* bits;
  std::size_t row_bytes;
  Layout::LookupSet member{};  ///< This lookup's bit in a LookupSet.
  const PatternDatabase* table;

  /// `canonical` is the PDB for the pattern `pattern`. The new lookup belongs to no sum yet.
  PdbLookup(const Puzzle& puzzle, CellSet pattern, const PatternDatabase& canonical)
      : index(canonical.index().lookup()),
        bits(canonical.bytes().data()),
        row_bytes(canonical.row_bits() / 8),
        table(&canonical) {
    const Symmetry symmetry = Pattern::of(puzzle, pattern).to_canonical();
    assert(Pattern::of(puzzle, pattern).under(symmetry) == canonical.pattern());
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) to_table[cell] = symmetry.cell(cell);
    pick.fill(kNothing);
    unused.fill(kNothing);
    const auto assign = [&](int lane, int tile) {
      tiles[lane] = tile;
      pick[(tile / 16 * 16) + lane] = tile % 16;
      unused[lane] = 0;
    };
    for_each_cell(pattern, [&](int tile) {
      assign(std::popcount(canonical.pattern().tiles & (only(to_table[tile]) - 1)), tile);
    });
    assign(kBlankLane, puzzle.blank_home);
  }

  [[nodiscard]] Placement placement(const std::array<std::uint8_t, Layout::kLanes>& cells) const {
    Placement placement{.cells = {}, .blank = to_table[cells[tiles[kBlankLane]]]};
    for (int i = 0; i < table->count(); ++i) placement.cells[i] = to_table[cells[tiles[i]]];
    return placement;
  }
};

/// A PDB read that is in flight.
template <class Layout>
struct Probe {
  const PdbLookup<Layout>* lookup;
  const std::uint8_t* byte;
  std::uint32_t shift;
  std::uint32_t node;
};

/// Computes PDB indexes one node at a time. IndexerAvx2 is the vector version.
struct IndexerPortable {
  /// Sets the address of each probe's PDB entry, and prefetches the entry.
  template <class Layout, class Node>
  static void compute_indexes(std::span<Probe<Layout>> probes, const Node* nodes) {
    for (Probe<Layout>& probe : probes) {
      const PdbLookup<Layout>& lookup = *probe.lookup;
      const std::uint64_t entry =
          lookup.table->entry(lookup.placement(nodes[probe.node].board.cell));
      probe.byte = lookup.bits + (entry / 8);
      probe.shift = entry % 8;
      __builtin_prefetch(probe.byte);
    }
  }

  /// Subtracts `charge` from `slack`, and returns whether every additive sum is still within the
  /// budget.
  template <std::size_t Sums>
  static bool reduce_slack(std::array<std::uint8_t, Sums>& slack,
                           const std::array<std::uint8_t, Sums>& charge) {
    constexpr std::uint64_t kTopBits = 0x8080808080808080;
    std::uint64_t all = kTopBits;
    for (std::size_t first = 0; first < Sums; first += 8) {
      std::uint64_t left = 0;
      std::uint64_t taken = 0;
      std::memcpy(&left, &slack[first], 8);
      std::memcpy(&taken, &charge[first], 8);
      all &= left -= taken;
      std::memcpy(&slack[first], &left, 8);
    }
    return all == kTopBits;
  }
};

}  // namespace loyd::pdb
