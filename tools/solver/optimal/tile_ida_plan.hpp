// Internal. Chooses the kernel and the move pruning of IDA* on a board, and makes that search.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/search/ida/search.hpp"
#include "pdb/table_file.hpp"
#include "tools/solver/optimal/tile_search.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// What a search is for. The last two need an admissible heuristic and an ida::SolutionCounter.
enum class IdaPurpose : std::uint8_t { solve, find_one_of_length, count_all_of_length };

/// The batched kernel runs if PDBs are all that the heuristic needs, unless the options switch off
/// its ordering or all move pruning. The generic kernel runs otherwise. If the options leave the
/// move pruning open, it is the PDBs' automaton wherever the batched kernel could run.
class TileIdaPlan {
 public:
  /// Throws Fault::input if the board is too large for the move pruning of the options.
  TileIdaPlan(const TileSearchRequest& problem, const TileHeuristic& heuristic,
              const SolveOptions& options, IdaPurpose purpose);

  [[nodiscard]] const Techniques& techniques() const { return techniques_; }

  /// An automaton that the heuristic does not have. If there is one, the caller must load it and
  /// pass it to `set_automaton`.
  [[nodiscard]] const std::optional<pdb::AutomatonSpec>& missing_automaton() const {
    return missing_automaton_;
  }
  void set_automaton(std::shared_ptr<const tiles::Automaton> automaton) {
    automaton_ = std::move(automaton);
  }

  /// Prepares the search. A path lists the cells that the blank visits. The search refers to this
  /// plan's automaton and to all the arguments. `problem` may have another start than the plan's,
  /// and `heuristic` may have gained instance-specific PDBs.
  [[nodiscard]] std::unique_ptr<ida::Search> start(const TileSearchRequest& problem,
                                                   const TileHeuristic& heuristic,
                                                   ida::SearchOptions options,
                                                   const Control& control) const;

 private:
  Techniques techniques_;
  bool allows_reflections_;
  std::optional<pdb::AutomatonSpec> missing_automaton_;
  std::shared_ptr<const tiles::Automaton> automaton_;  // It is null if the search needs none.
};

/// IDA* with the generic kernel, which skips the move that undoes the last.
[[nodiscard]] std::unique_ptr<ida::Search> make_generic_tile_ida(const TileSearchRequest& problem,
                                                                 const TileHeuristic& heuristic,
                                                                 const ida::SearchOptions& options,
                                                                 const Control& control);

/// IDA* with the generic kernel, which skips the moves that the automaton rejects, or no moves if
/// the automaton is null.
[[nodiscard]] std::unique_ptr<ida::Search> make_pruned_tile_ida(const TileSearchRequest& problem,
                                                                const TileHeuristic& heuristic,
                                                                const ida::SearchOptions& options,
                                                                const Control& control,
                                                                const tiles::Automaton* automaton);

}  // namespace loyd::solver
