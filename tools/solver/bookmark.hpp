// Internal. How far the work on one board has come, in a form that another run can take up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "loyd/engine/deepening/relay.hpp"
#include "loyd/engine/tiles/duplicate_words.hpp"
#include "loyd/engine/tiles/trail.hpp"
#include "loyd/tools/solver/pdb_spec.hpp"
#include "loyd/tools/solver/solver.hpp"

namespace loyd {

/// One of the searches that a board needs: that for a solution, or one of the sweeps that follow.
struct SearchKey {
  Homes board;
  int length = 0;  ///< Of a sweep. 0 means the search for a solution.
  Ties ties = Ties::pruned;
  std::size_t keep = 0;

  bool operator==(const SearchKey&) const = default;
};

struct SavedSearch {
  SearchKey key;
  Snapshot snapshot;
};

/// A *stint* is the work with one heuristic; `auto` may have several. A run that takes up a
/// bookmark goes through the stint's searches again, and each starts from its snapshot.
struct Bookmark {
  std::vector<std::string> heuristics;  ///< Of the stint. None if the work has not begun.
  std::uint64_t digest = 0;             ///< Of their tables.
  std::uint64_t nodes = 0;              ///< The most that the stint may expand.
  double seconds = 0;                   ///< That it has searched for.
  /// What the stints before it found. If that is no solution, `tiles` may hold one that stood in.
  Solution earlier;
  Trail trail;  ///< Of `earlier`.
  std::vector<SavedSearch> searches;
  PdbSpec pdbs;  ///< What `heuristics` meant. It is empty in a checkpoint of version 1.

  [[nodiscard]] bool begun() const { return !heuristics.empty(); }

  /// By the stint.
  [[nodiscard]] std::uint64_t expanded() const {
    std::uint64_t sum = 0;
    for (const SavedSearch& search : searches) sum += search.snapshot.expanded();
    return sum;
  }
};

}  // namespace loyd
