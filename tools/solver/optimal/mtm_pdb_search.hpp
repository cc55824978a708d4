// Internal. Multi-tile tables and an automaton, ready to solve boards.
#pragma once

#include <memory>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "engine/search/ida/search.hpp"
#include "heuristics/pdb/mtm_pdb_heuristic.hpp"

namespace loyd::solver {

/// Binds the multi-tile search to its tables. Threads may share one.
class MtmPdbSearch {
 public:
  MtmPdbSearch(const tiles::Puzzle& puzzle, pdb::MtmPdbList tables,
               std::shared_ptr<const tiles::Automaton> automaton, Isa isa = best_isa());

  /// `board` is solvable, and no solution is shorter than `proved`. The path is made of slides.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& board, int proved,
                                                   const Control& control) const;

  /// Prepares IDA* on a solvable board that is not the goal. The search refers to this object and
  /// to `control`. To count all solutions, pass an `automaton` that keeps ties.
  [[nodiscard]] std::unique_ptr<ida::Search> start(
      const tiles::TileAtCell& board, const ida::SearchOptions& options, const Control& control,
      const tiles::Automaton* automaton = nullptr) const;

  /// Of the tables and the automaton: all that the shape of the search tree depends on.
  [[nodiscard]] std::uint64_t digest() const;

  [[nodiscard]] const pdb::MtmPdbHeuristic& heuristic() const { return heuristic_; }

 private:
  tiles::Puzzle puzzle_;
  pdb::MtmPdbHeuristic heuristic_;
  std::shared_ptr<const tiles::Automaton> automaton_;
};

}  // namespace loyd::solver
