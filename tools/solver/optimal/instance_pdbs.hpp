// Internal. Chooses the direction and the PDBs for one hard board, between the iterations of its
// search.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd::solver {

/// Describes the iteration that a search is about to begin.
struct SelectionRequest {
  const tiles::TileAtCell& board;  ///< The root of the search.
  int bound = 0;
  std::uint64_t bytes = 0;   ///< The memory for new PDBs, including what building them needs.
  bool may_reverse = false;  ///< Whether the search may go on from its other end.
};

struct SelectedPdbs {
  std::shared_ptr<const StmTables> tables;
  bool reverses = false;  ///< Whether the tables serve the search from the other end.
};

/// Spends part of the iteration's predicted time on building PDBs for the tiles that interfere most
/// in its search tree, and in the tree that grows from the other end. Returns the best combination
/// of those PDBs and the PDBs of `current` and `base`, or nothing if that would be no faster. The
/// effort is derived from node counts, so the result depends on neither the clock nor the number of
/// threads. Throws Fault::stopped.
[[nodiscard]] std::optional<SelectedPdbs> select_pdbs(const StmTables& current,
                                                      const StmTables& base,
                                                      const SelectionRequest& request,
                                                      const Control& control);

}  // namespace loyd::solver
