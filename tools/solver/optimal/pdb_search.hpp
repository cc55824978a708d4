// Internal. A catalogue's tables and an automaton, ready to solve boards.
#pragma once

#include <memory>
#include <variant>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "engine/search/ida/search.hpp"
#include "heuristics/pdb/pdb_heuristic.hpp"

namespace loyd::solver {

/// Binds the tuned search to the table heuristic, in the narrowest layout that fits. Threads may
/// share one.
class PdbSearch {
 public:
  using AnyLayout =
      std::variant<pdb::PdbHeuristic<pdb::NarrowLayout>, pdb::PdbHeuristic<pdb::WideLayout>>;

  PdbSearch(const pdb::Catalogue& catalogue, const pdb::PdbSource& source,
            std::shared_ptr<const tiles::Automaton> automaton, Isa isa = best_isa());

  /// `board` is solvable, and no solution is shorter than `proved`.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& board, int proved,
                                                   const Control& control) const;

  /// Prepares IDA* on a solvable board. The search refers to this object and to
  /// `control`. To count all solutions, pass an `automaton` that keeps ties.
  [[nodiscard]] std::unique_ptr<ida::Search> start(
      const tiles::TileAtCell& board, const ida::SearchOptions& options, const Control& control,
      const tiles::Automaton* automaton = nullptr) const;

  /// Of the tables and the automaton: all that the shape of the search tree depends on.
  [[nodiscard]] std::uint64_t digest() const;

  [[nodiscard]] const AnyLayout& heuristic() const { return heuristic_; }
  [[nodiscard]] const pdb::Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] pdb::PdbMap tables() const;
  [[nodiscard]] const std::shared_ptr<const tiles::Automaton>& automaton() const {
    return automaton_;
  }

 private:
  pdb::Catalogue catalogue_;
  AnyLayout heuristic_;
  std::shared_ptr<const tiles::Automaton> automaton_;
};

}  // namespace loyd::solver
