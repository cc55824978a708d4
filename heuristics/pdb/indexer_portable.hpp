// Internal. The steps of a PDB lookup in portable code. IndexerAvx2 is the vector version.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

struct IndexerPortable {
  /// Sets `child` to `parent` after the tile in cell `from` has moved, and returns that tile.
  template <int Lanes>
  static unsigned slide(const tiles::CellOfTile<Lanes>& parent, unsigned from, int blank,
                        tiles::CellOfTile<Lanes>& child) {
    child = parent;
    return child.slide(from, blank);
  }

  /// Sets the cells of a probe.
  template <class Layout>
  static void pick(const PdbLookup<Layout>& lookup, const tiles::CellOfTile<Layout::kLanes>& board,
                   std::array<std::uint8_t, 16>& cells) {
    const Placement placement = lookup.placement(board.cell);
    std::ranges::copy(placement.cells, cells.begin());
    cells[lookup.kBlankLane] = placement.blank;
  }

  /// Sets the address of the entry for each of the first `count` probes, and prefetches the entry.
  template <class Layout>
  static void locate(Probes<Layout>& probes, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const PdbLookup<Layout>& lookup = *probes.lookups[i];
      Placement placement{.cells = {}, .blank = probes.cells[i][lookup.kBlankLane]};
      std::copy_n(probes.cells[i].begin(), kMaxPatternTiles, placement.cells.begin());
      const std::uint64_t entry = lookup.table->entry(placement);
      __builtin_prefetch(probes.bytes[i] = lookup.bits + (entry / 8));
      probes.shifts[i] = entry % 8;
    }
  }

  /// Returns the first additive sum that has no slack, or the number of sums if there is none.
  template <class Layout>
  static std::size_t first_tight_sum(const PdbValue<Layout>& value) {
    return std::ranges::find(value.slack, PdbValue<Layout>::kNoSlack) - value.slack.begin();
  }

  /// Gives `child` the slack of `value`, less one for each sum whose lookup is in `rising`. Returns
  /// whether every sum is still within the budget.
  template <class Layout>
  static bool reduce_slack(const PdbValue<Layout>& value, const TileLookups<Layout>& moved,
                           Layout::LookupSet rising, PdbValue<Layout>& child) {
    unsigned within = PdbValue<Layout>::kNoSlack;
    for (std::size_t v = 0; v < Layout::kSums; ++v) {
      const bool rises = ((rising >> (8 * moved.byte_of_sum[v])) & moved.bit_of_sum[v]) != 0;
      within &= child.slack[v] = value.slack[v] - (rises ? 1 : 0);
    }
    return within != 0;
  }
};

}  // namespace loyd::pdb
