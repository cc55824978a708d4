// Internal. Resolves the "pdb:" names of either metric, and loads their tables from a cache.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "pdb/cache/table_cache.hpp"
#include "pdb/mtm/mtm_index.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd::solver {

/// Lists the tables of a heuristic without naming presets. Checkpoints store the list, so that they
/// resume after a later release has changed a preset.
struct PdbSpec {
  std::vector<pdb::Partition> partitions;  ///< The partitions of the single-tile PDBs.
  int automaton_depth = 0;
  std::vector<pdb::MtmPattern> mtm_patterns;
  int mtm_automaton_depth = 0;
  std::vector<pdb::Pattern> spare = {};

  [[nodiscard]] pdb::Catalogue catalogue(const tiles::Puzzle& puzzle) const {
    return {.puzzle = {puzzle.size, puzzle.blank_home}, .partitions = partitions, .spare = spare};
  }

  auto operator<=>(const PdbSpec&) const = default;
};

[[nodiscard]] PdbSpec pdb_spec(const pdb::Catalogue& catalogue);

/// In the multi-tile metric a preset means that metric's tables, and of several presets the largest
/// is used. Throws Fault::input.
[[nodiscard]] PdbSpec pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                               Metric metric);

/// The same, with the presets that a checkpoint of version 1 means by their names.
[[nodiscard]] PdbSpec version1_pdb_spec(std::span<const PdbChoice> choices,
                                        const tiles::Relabelling& labels, Metric metric);

/// Each pointer is null if the PdbSpec has no tables of that metric.
struct LoadedPdbs {
  std::shared_ptr<const StmTables> stm;
  std::shared_ptr<const MtmTables> mtm;
};

/// Predicts the time and memory that `load_pdbs` would take.
[[nodiscard]] pdb::TablePlan plan_pdbs(const pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                                       const PdbSpec& spec);

/// The files that `load_pdbs` would read, for `TableCache::save`. The last file is the automaton.
[[nodiscard]] std::vector<pdb::AnyRecipe> pdb_files(const tiles::Puzzle& puzzle,
                                                    const PdbSpec& spec);

/// The cache keeps the result until it needs the memory. Throws Fault::limit if the tables do not
/// fit in memory.
[[nodiscard]] LoadedPdbs load_pdbs(pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                                   const PdbSpec& spec, const Control& control,
                                   bool reflections = true);

/// Builds again the PDBs that another run or rank selected for one board, starting from `base`.
/// They have no files, and the cache does not keep them.
[[nodiscard]] std::shared_ptr<const StmTables> load_instance_pdbs(pdb::TableCache& cache,
                                                                  const pdb::Catalogue& catalogue,
                                                                  const StmTables& base,
                                                                  Control control);

/// Sets aside memory for the PDBs that may be selected for one board: at most `wanted` bytes, and
/// at most half of what `base` and all other tables leave. `current` may be `base` itself.
[[nodiscard]] Reservation reserve_instance_pdbs(pdb::TableCache& cache, std::size_t wanted,
                                                const StmTables& current, const StmTables& base);

}  // namespace loyd::solver

namespace loyd {

// Argument-dependent lookup finds these through the namespace of the archive.
void serialize(auto& archive, pdb::Pattern& it) {
  archive(it.size.width, it.size.height, it.tiles, it.blank);
}

void serialize(auto& archive, pdb::MtmPattern& it) {
  archive(it.size.width, it.size.height, it.row, it.kinds);
}

void serialize(auto& archive, solver::PdbSpec& it) {
  archive(it.partitions, it.automaton_depth, it.mtm_patterns, it.mtm_automaton_depth, it.spare);
}

}  // namespace loyd
