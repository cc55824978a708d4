// Internal. Selects instance-specific PDBs for one hard board, between the iterations of its
// search.
#pragma once

#include <cstdint>
#include <memory>

#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd::solver {

/// Describes the iteration that a search is about to begin.
struct SelectionRequest {
  const tiles::TileAtCell& board;
  int bound = 0;
  std::uint64_t bytes = 0;  ///< The memory for new PDBs, including what building them needs.
};

/// Spends part of the iteration's predicted time on building PDBs for the tiles that interfere most
/// in its search tree. Returns the best combination of those PDBs and the PDBs of `current` and
/// `base`, or null if that would be no faster. The effort is derived from node counts, so the
/// result depends on neither the clock nor the number of threads. Throws Fault::stopped.
[[nodiscard]] std::shared_ptr<const StmTables> build_instance_pdbs(const StmTables& current,
                                                                   const StmTables& base,
                                                                   const SelectionRequest& request,
                                                                   const Control& control);

}  // namespace loyd::solver
