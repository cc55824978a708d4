// Internal. Searches for the catalogue that solves random boards fastest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "heuristics/pdb/catalogue.hpp"

namespace loyd::selection {

struct Discovery {
  pdb::Catalogue catalogue;
  /// Predictions, relative to the plain cut into bands from which the search starts.
  double relative_nodes = 1;
  double relative_time = 1;
  std::size_t tables_tried = 0;
};

/// Runs until the deadline of `control`, which must have one, or until it runs out of new patterns.
/// The catalogue's tables take at most `budget` bytes; the memory limit is for building one of
/// them. Throws Fault::limit if no partition fits the budget.
[[nodiscard]] Discovery discover(const tiles::Puzzle& puzzle, std::uint64_t budget,
                                 std::uint64_t seed, const Control& control);

}  // namespace loyd::selection
