// Internal. Fills the entries of a twisty puzzle's table by parallel breadth-first search.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "pdb/twisty/twisty_table.hpp"

namespace loyd::twisty {

/// Writes the residues of a table whose entries are all unreached. `class_sizes` are those of the
/// rows. `possible_columns` has 0 for columns of the goal's row that no moves can reach. Returns
/// the number of abstract states at each distance. Throws Fault::stopped at a limit.
std::vector<std::uint64_t> fill_distances(const DerivedPuzzle& derived,
                                          const Abstraction& abstraction, const TableArrays& table,
                                          Entry goal, std::span<const std::uint16_t> class_sizes,
                                          std::span<const std::uint8_t> possible_columns,
                                          const Control& control);

}  // namespace loyd::twisty
