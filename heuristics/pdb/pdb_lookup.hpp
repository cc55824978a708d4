// Internal. The data structures of the PDB heuristic.
//
// A *lookup* is one pattern of the puzzle, read from the PDB of its canonical form. An *additive
// sum* adds up the lookups of one partition. Sums share lookups, and a move changes only the
// lookups whose patterns hold the moved tile. Each of those is read once, however many sums use it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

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
    const auto changed =
        static_cast<Layout::LookupSet>((high ^ -typename Layout::LookupSet{bit}) & member);
    const unsigned uphill = changed == (odd & member) ? 1 : 0;
    high ^= changed;
    odd ^= member;
    return uphill;
  }
};

template <class Layout>
struct alignas(32) PdbLookup {
  /// The lane that receives the blank's cell in the `pick` shuffle.
  static constexpr int kBlankLane = 15;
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

  /// `canonical` is the PDB for the pattern `homes`. The new lookup belongs to no sum yet.
  PdbLookup(const tiles::Puzzle& puzzle, tiles::CellSet homes, const PatternDatabase& canonical)
      : index(canonical.index().lookup()),
        bits(canonical.bytes().data()),
        row_bytes(canonical.row_bits() / 8),
        table(&canonical) {
    const tiles::Symmetry symmetry = Pattern::of(puzzle, homes).to_canonical();
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) to_table[cell] = symmetry.cell(cell);
    pick.fill(kNothing);
    unused.fill(kNothing);
    const auto assign = [&](int lane, int tile) {
      tiles[lane] = tile;
      pick[(tile / 16 * 16) + lane] = tile % 16;
      unused[lane] = 0;
    };
    tiles::for_each_cell(homes, [&](int tile) {
      assign(std::popcount(canonical.pattern().tiles & (tiles::only(to_table[tile]) - 1)), tile);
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

}  // namespace loyd::pdb
