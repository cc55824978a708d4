// Internal. Reads one lookup on many boards, with the batched search's indexers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/cpu.hpp"
#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

/// Returns the bit that the lookup's PDB stores for each board.
[[nodiscard]] std::vector<std::uint8_t> read_bits(
    const PdbLookup<WideLayout>& lookup,
    std::span<const tiles::CellOfTile<WideLayout::kLanes>* const> boards, Isa isa = best_isa());

}  // namespace loyd::pdb
