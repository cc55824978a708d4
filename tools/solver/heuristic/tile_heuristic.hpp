// Internal. The heuristic that a list of names stands for, ready to use.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"

namespace loyd::solver {

/// The maximum of its parts.
struct TileHeuristic {
  ClassicHeuristic classic;
  std::shared_ptr<const PdbSearch> tables = {};  ///< Null if there are none.
  /// The same as `tables`, until PDBs that were selected for the board replace those.
  std::shared_ptr<const PdbSearch> base_tables = {};
  // These two are for multi-tile moves.
  std::shared_ptr<const MtmPdbSearch> slides = {};
  bool slide_bound = false;
  PdbSpec pdbs = {};  ///< Of `base_tables` and of `slides`.

  /// Its value for a solvable board.
  [[nodiscard]] int of(const tiles::Puzzle& puzzle, const tiles::TileAtCell& homes) const;

  /// Of its tables; 0 if it has none.
  [[nodiscard]] std::uint64_t digest() const {
    return (tables ? tables->digest() : 0) + (slides ? slides->digest() : 0);
  }

  /// Whether some part can overestimate multi-tile moves.
  [[nodiscard]] bool counts_single_tiles() const {
    return tables || classic.choice() != ClassicSelection{};
  }
};

/// Builds what is missing. Throws Fault::input if a part does not serve the board, and the faults
/// of tables. `saved` is what the choice meant when the search was begun, by another run or rank.
[[nodiscard]] TileHeuristic load_heuristic(pdb::TableCache& cache, const HeuristicChoice& choice,
                                           const tiles::Relabelling& labels, Metric metric,
                                           const Control& control, const PdbSpec* saved = nullptr);

/// For a name of which `names_evaluator` holds. Throws Fault::input if it does not serve the
/// puzzle, and the faults of a model's file.
[[nodiscard]] BeamSolver load_evaluator(pdb::TableCache& cache, const std::string& name,
                                        const tiles::Puzzle& puzzle);

}  // namespace loyd::solver
