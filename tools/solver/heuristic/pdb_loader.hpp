// Internal. Gets the PDBs of either metric from a table cache, ready to search with.
#pragma once

#include <cstddef>
#include <memory>

#include "pdb/cache/table_cache.hpp"
#include "tools/solver/heuristic/pdb_spec.hpp"
#include "tools/solver/optimal/mtm_pdb_search.hpp"
#include "tools/solver/optimal/pdb_search.hpp"

namespace loyd::solver {

/// Each pointer is null if the PdbSpec has no tables of that metric.
struct LoadedPdbs {
  std::shared_ptr<const PdbSearch> stm;
  std::shared_ptr<const MtmPdbSearch> mtm;
};

/// What `load_pdbs` would take.
[[nodiscard]] pdb::TablePlan plan_pdbs(const pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                                       const PdbSpec& spec);

/// The files that a catalogue needs, for `TableCache::save`. The last one is its automaton.
[[nodiscard]] pdb::TablePlan plan_pdb_files(const pdb::TableCache& cache,
                                            const pdb::Catalogue& catalogue);

/// The cache keeps the result. Throws Fault::limit if the tables do not fit in memory.
[[nodiscard]] LoadedPdbs load_pdbs(pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                                   const PdbSpec& spec, const Control& control);

/// Builds again the PDBs that another run or rank selected for one board, starting from `base`.
/// They have no files, and the cache does not keep them.
[[nodiscard]] std::shared_ptr<const PdbSearch> load_instance_pdbs(pdb::TableCache& cache,
                                                                  const pdb::Catalogue& catalogue,
                                                                  const PdbSearch& base,
                                                                  Control control);

/// Sets aside memory for the PDBs that may be selected for one board: at most `wanted` bytes, and
/// at most half of what `base` and all other tables leave. `current` may be `base` itself.
[[nodiscard]] Reservation reserve_instance_pdbs(pdb::TableCache& cache, std::size_t wanted,
                                                const PdbSearch& current, const PdbSearch& base);

/// The automaton that prunes no optimal solution.
[[nodiscard]] std::shared_ptr<const tiles::Automaton> load_tie_preserving_automaton(
    pdb::TableCache& cache, const tiles::Puzzle& puzzle, const Control& control);

}  // namespace loyd::solver
