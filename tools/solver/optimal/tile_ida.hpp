// Internal. Chooses the IDA* kernel for a board and a heuristic, in either metric.
#pragma once

#include <memory>

#include "engine/search/ida/search.hpp"
#include "tools/solver/checkpoint/resume_state.hpp"
#include "tools/solver/optimal/tile_search.hpp"

namespace loyd::solver {

/// A batched kernel serves if PDBs are all that the heuristic needs, and otherwise the generic
/// kernel. A path lists the cells that the blank visits. The search refers to all the arguments.
///
/// A search that counts solutions needs an admissible heuristic, and uses only its PDBs if it has
/// any. To count all solutions with PDBs, it needs `tie_preserving_automaton`, an automaton that
/// keeps ties.
[[nodiscard]] std::unique_ptr<ida::Search> make_tile_ida(
    const TileTask& task, const TileHeuristic& heuristic, const ida::SearchOptions& options,
    const Control& control, const tiles::Automaton* tie_preserving_automaton = nullptr);

/// The tables that a checkpoint or a message defines. The result is empty for version 1.
[[nodiscard]] PdbSpec pdb_spec_of(const HeuristicSpec& heuristic);

}  // namespace loyd::solver
