// Internal. Computes PDB indexes one node at a time. This is the portable version of
// indexer_avx2.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

struct IndexerPortable {
  /// Sets the address of each probe's PDB entry, and prefetches the entry.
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
