// Internal. Finds table entries one node at a time. The twin of indexer_avx2.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

struct IndexerPortable {
  /// Fills in where each probe's bit is, and starts fetching it.
  template <class Layout, class Node>
  static void compute_indexes(std::span<Probe<Layout>> probes, const Node* nodes) {
    for (Probe<Layout>& probe : probes) {
      const PdbLookup<Layout>& lookup = *probe.lookup;
      const std::uint64_t entry =
          lookup.table->entry(lookup.placement(nodes[probe.node].places.cell));
      probe.byte = lookup.bits + (entry / 8);
      probe.shift = entry % 8;
      __builtin_prefetch(probe.byte);
    }
  }

  /// Takes `charge` from `slack`, and returns whether every view is still within budget.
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
