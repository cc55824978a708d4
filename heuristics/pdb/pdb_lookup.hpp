// Internal. The data model of the table heuristic.
//
// A *reading* is one pattern of the puzzle, looked up in its canonical table. A *view* is one
// partition: a sum of readings. Views share readings, and a move changes only the readings that
// hold the moved tile, so each is looked up once however many views use it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "heuristics/pdb/catalogue.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// For up to 16 cells. Its search nodes are one cache line.
struct NarrowLayout {
  static constexpr int kLanes = 16;
  static constexpr std::size_t kSums = 8;
  using LookupSet = std::uint32_t;
};

/// For every catalogue. Its search nodes are two cache lines.
struct WideLayout {
  static constexpr int kLanes = 32;
  static constexpr std::size_t kSums = kMaxSums;
  using LookupSet = std::uint64_t;
};

/// What a node carries. View v sums to budget - 2 * (slack[v] - kNoSlack). A move lowers the budget
/// by 1, so a downhill move leaves the slack as it is and an uphill one takes 1; a view is over
/// budget when the top bit of its byte clears. Places past the last view repeat the first.
///
/// A byte holds a view up to 254 moves under budget, which no search that could finish comes near.
template <class Layout>
struct PdbValue {
  static constexpr int kNoSlack = 0x80;

  Layout::LookupSet odd;   ///< Bit 0 of each reading's distance.
  Layout::LookupSet high;  ///< Bit 1 of each: what its table holds.
  std::array<std::uint8_t, Layout::kSums> slack;
  std::int16_t budget;

  /// Notes that the reading `member` has moved to an entry that holds `bit`, and returns 1 if that
  /// was uphill. Going up, bit 1 changes just when the distance was odd; going down, when even.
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
  /// The lane of a pick that is given the blank's cell.
  static constexpr int kBlankLane = 15;
  /// As an index it makes a byte shuffle give 0; as a cell it sorts last and occupies nothing.
  static constexpr std::uint8_t kNothing = 0xFF;

  /// By uphill: what the move takes from each view's slack.
  std::array<std::array<std::uint8_t, Layout::kSums>, 2> charge{};
  /// For each half of the places in turn, the lane of the tile with each label, or kNothing.
  std::array<std::uint8_t, Layout::kLanes> pick{};
  std::array<std::uint8_t, Layout::kLanes> to_table{};  ///< Each cell's image on the table's board.
  std::array<std::uint8_t, 16> unused{};  ///< kNothing in the lanes past the last label.
  std::array<std::uint8_t, 16> tiles{};   ///< By label, and the blank in its lane.
  ShapeIndex::Lookup index;
  const std::uint8_t* bits;
  std::size_t row_bytes;
  Layout::LookupSet member{};  ///< This reading's bit.
  const PatternDatabase* table;

  /// `canonical` is the table of the pattern `homes`. The reading starts in no view.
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

/// One look-up on its way.
template <class Layout>
struct Probe {
  const PdbLookup<Layout>* lookup;
  const std::uint8_t* byte;
  std::uint32_t shift;
  std::uint32_t node;
};

}  // namespace loyd::pdb
