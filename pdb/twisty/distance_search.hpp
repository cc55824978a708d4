// Internal. Fills the entries of a twisty puzzle's table by parallel breadth-first search.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "pdb/twisty/twisty_table.hpp"

namespace loyd::twisty {

/// Writes the residues of a table whose other arrays are complete. `class_sizes` are those of the
/// rows. Returns the number of abstract states at each distance. Throws Fault::stopped at a limit.
std::vector<std::uint64_t> fill_distances(const DerivedPuzzle& derived,
                                          const Abstraction& abstraction, const TableArrays& table,
                                          Entry goal, std::span<const std::uint16_t> class_sizes,
                                          const Control& control);

}  // namespace loyd::twisty
