// Internal. The data structures of the PDB heuristic.
//
// A *lookup* is one pattern of the puzzle, read from the PDB of its canonical form. An *additive
// sum* adds up the lookups of one partition. Sums share lookups, and a move changes only the
// lookups whose patterns hold the moved tile. BatchEvaluation reads each of those once, however
// many sums use it.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "engine/domains/tiles/stm/batch_node.hpp"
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

  Layout::LookupSet odd;  ///< Bit 0 of each lookup's distance.
  /// For each lookup, bit 1 of (distance + 1). A PDB stores bit 1, so a neighbouring entry
  /// holds this bit if its distance is greater, and the opposite bit if its distance is less.
  Layout::LookupSet bit_if_greater;
  std::array<std::uint8_t, Layout::kSums> slack;
  std::int16_t budget;

  /// Returns the lookups among `moved` whose distances rise if their new entries hold `bits`.
  [[nodiscard]] Layout::LookupSet rising(Layout::LookupSet moved, Layout::LookupSet bits) const {
    return moved & ~(bits ^ bit_if_greater);
  }

  /// Becomes the value of a child of `parent`, for which the lookups `moved` have gone to entries
  /// that hold `bits`. An indexer's `reduce_slack` sets the slack.
  void advance(const PdbValue& parent, Layout::LookupSet moved, Layout::LookupSet bits) {
    const auto now_odd = parent.odd ^ moved;
    bit_if_greater = parent.bit_if_greater ^ (moved & (parent.bit_if_greater ^ bits ^ now_odd));
    odd = now_odd;
    budget = parent.budget - 1;
  }
};

/// The lookups whose patterns hold one tile, which are those that a move of the tile changes.
template <class Layout>
struct TileLookups {
  /// Each additive sum has one of those lookups. These are the byte and the bit of that lookup in a
  /// LookupSet.
  std::array<std::uint8_t, Layout::kSums> byte_of_sum{};
  std::array<std::uint8_t, Layout::kSums> bit_of_sum{};
  Layout::LookupSet all{};
};

template <class Layout>
struct alignas(32) PdbLookup {
  /// The lane that receives the blank's cell in the `pick` shuffle.
  static constexpr int kBlankLane = 15;
  static_assert(kMaxPatternTiles <= kBlankLane);
  /// As a shuffle index this gives 0. As a cell it sorts last and occupies nothing.
  static constexpr std::uint8_t kNothing = 0xFF;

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

  /// `canonical` is the PDB for the pattern `pattern`.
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

/// The PDB reads of one round. The caller sets each probe's lookup, and an indexer's `pick` sets
/// its cells. The indexer's `locate` then finds and prefetches the entries of all the probes.
template <class Layout>
struct Probes {
  static constexpr std::size_t kCapacity = tiles::kMaxBatch;

  /// The cell of the tile with each label, and of the blank in PdbLookup::kBlankLane.
  alignas(32) std::array<std::array<std::uint8_t, 16>, kCapacity> cells;
  std::array<const PdbLookup<Layout>*, kCapacity> lookups;
  std::array<const std::uint8_t*, kCapacity> bytes;
  std::array<std::uint8_t, kCapacity> shifts;  ///< Only the lowest three bits count.

  [[nodiscard]] unsigned bit(std::size_t probe) const {
    return (unsigned{*bytes[probe]} >> (shifts[probe] % 8)) & 1U;
  }
};

}  // namespace loyd::pdb
