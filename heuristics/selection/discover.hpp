// Internal. Searches for the catalogue that solves random boards fastest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "heuristics/pdb/catalogue.hpp"

namespace loyd::selection {

struct Discovery {
  pdb::Catalogue catalogue;
  /// Predictions, relative to the banded partition from which the search starts.
  double relative_nodes = 1;
  double relative_time = 1;
  std::size_t tables_tried = 0;
};

/// Runs until the deadline of `control`, which must have one, or until no new patterns turn up. The
/// catalogue's PDBs take at most `budget` bytes, and the memory limit applies to building a single
/// PDB. Throws Fault::limit if no partition fits the budget.
[[nodiscard]] Discovery discover(const tiles::Puzzle& puzzle, std::uint64_t budget,
                                 std::uint64_t seed, const Control& control);

}  // namespace loyd::selection
