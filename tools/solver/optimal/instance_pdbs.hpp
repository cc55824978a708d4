// Internal. Fits a catalogue to one hard board, between the iterations of its search.
#pragma once

#include <cstdint>
#include <memory>

#include "tools/solver/optimal/pdb_search.hpp"

namespace loyd::solver {

/// The iteration that a search is about to begin.
struct SelectionRequest {
  const tiles::TileAtCell& board;
  int bound = 0;
  std::uint64_t bytes = 0;  ///< The most that new tables may take, while being built too.
};

/// Spends a part of the time that the iteration would take on tables of the tiles that get in each
/// other's way in its tree. Returns a search that uses the best of those and of the tables of
/// `current` and `stock`, or null if that would be no quicker. The effort is reckoned from node
/// counts, so the result does not depend on the clock or the threads. Throws Fault::stopped.
[[nodiscard]] std::shared_ptr<const PdbSearch> build_instance_pdbs(const PdbSearch& current,
                                                                   const PdbSearch& stock,
                                                                   const SelectionRequest& request,
                                                                   const Control& control);

}  // namespace loyd::solver
