// Internal. Says which lookups a move of each tile changes, and in which order to read them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

/// A sum is *tight* if it has no slack. Only the lookup of a tight sum can prune a child, so such a
/// lookup is read first.
template <class Layout>
struct LookupOrder {
  const PdbLookup<Layout>* first;
  std::uint16_t others;  ///< Where the tile's other lookups start in LookupPlan::lists.
  std::uint8_t other_count;
  std::uint8_t first_index;  ///< The position of `first` in a LookupSet.
  std::uint8_t tile;
  /// If no sum is tight, this is 2, which no entry's bit can equal. Otherwise it is 0.
  std::uint8_t never_prunes;
};

template <class Layout>
struct LookupPlan {
  /// Both are indexed by tile. An order is then found by the first tight sum, or by the number of
  /// sums if none is tight.
  std::array<TileLookups<Layout>, Layout::kLanes> of_tile{};
  std::vector<std::array<LookupOrder<Layout>, Layout::kSums + 1>> orders;
  /// Each tile's lookups, twice in a row, so that the others of any lookup are those that follow
  /// it. Padding at the end lets a caller read `Layout::kSums` elements from any list.
  std::vector<const PdbLookup<Layout>*> lists;
  std::size_t most_others = 0;  ///< The greatest `other_count`.

  LookupPlan() = default;
  /// `lookups[i]` is the lookup of `patterns[i]`. The plan refers to the lookups.
  LookupPlan(const Puzzle& puzzle, const std::vector<Partition>& sums,
             const std::vector<CellSet>& patterns, const PdbLookup<Layout>* lookups)
      : orders(puzzle.size.cells()) {
    for_each_cell(all_cells(puzzle.size) ^ only(puzzle.blank_home), [&](int tile) {
      std::array<std::size_t, Layout::kSums> index_of_sum{};
      for (std::size_t v = 0; v < Layout::kSums; ++v) {
        const CellSet pattern = *std::ranges::find_if(sums[v < sums.size() ? v : 0],
                                                      [&](CellSet set) { return has(set, tile); });
        index_of_sum[v] = std::ranges::find(patterns, pattern) - patterns.begin();
      }
      add_tile(tile, index_of_sum, lookups);
    });
    lists.resize(lists.size() + Layout::kSums);
  }

 private:
  void add_tile(int tile, const std::array<std::size_t, Layout::kSums>& index_of_sum,
                const PdbLookup<Layout>* lookups) {
    TileLookups<Layout>& moved = of_tile[tile];
    std::vector<const PdbLookup<Layout>*> distinct;
    for (std::size_t v = 0; const std::size_t index : index_of_sum) {
      moved.byte_of_sum[v] = index / 8;
      moved.bit_of_sum[v++] = 1U << (index % 8);
      if ((moved.all & lookups[index].member) == 0) distinct.push_back(&lookups[index]);
      moved.all |= lookups[index].member;
    }
    for (std::size_t v = 0; v <= Layout::kSums; ++v) {
      const std::size_t index = index_of_sum[v % Layout::kSums];
      const std::size_t position = std::ranges::find(distinct, &lookups[index]) - distinct.begin();
      orders[tile][v] = {.first = &lookups[index],
                         .others = static_cast<std::uint16_t>(lists.size() + position + 1),
                         .other_count = static_cast<std::uint8_t>(distinct.size() - 1),
                         .first_index = static_cast<std::uint8_t>(index),
                         .tile = static_cast<std::uint8_t>(tile),
                         .never_prunes = static_cast<std::uint8_t>(v < Layout::kSums ? 0 : 2)};
    }
    lists.insert(lists.end(), distinct.begin(), distinct.end());
    lists.insert(lists.end(), distinct.begin(), distinct.end());
    most_others = std::max(most_others, distinct.size() - 1);
  }
};

}  // namespace loyd::pdb
