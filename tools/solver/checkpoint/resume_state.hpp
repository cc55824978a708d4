// Internal. How far the work on one problem has come, in a form that another run can resume. States
// and moves are lists of 16-bit words, so these types serve any domain.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/search/ida/snapshot.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// Identifies a heuristic, so that another run or process can make the same one.
struct HeuristicSpec {
  std::vector<std::string> names;
  std::uint64_t digest = 0;  ///< A checksum of its tables.
  /// What the names meant, in the domain's own encoding. Checkpoints of version 1 lack it.
  std::vector<std::uint8_t> definition = {};

  bool operator==(const HeuristicSpec&) const = default;
};

/// Identifies one of a problem's searches: the search for a solution, or one of those that count
/// and list the solutions afterwards.
struct SearchKey {
  std::vector<std::uint16_t> start;
  int length = 0;  ///< The length of the solutions to count. 0 means the search for a solution.
  // These two are the settings of the ida::SolutionCounter.
  bool counts_all = false;
  std::size_t keep = 0;

  bool operator==(const SearchKey&) const = default;
};

struct SavedSearch {
  SearchKey key;
  ida::Snapshot snapshot;
};

/// A stage is the work with one heuristic, and `auto` may go through several stages. A run that
/// resumes goes through the last stage's searches again, and each starts from its snapshot.
struct ResumeState {
  HeuristicSpec heuristic;   ///< The stage's heuristic. It has no names before the work begins.
  std::uint64_t budget = 0;  ///< The most nodes that the stage may expand.
  double seconds = 0;        ///< The time that the stage has searched for.
  /// What the earlier stages found. If that is no solution, `tiles` may hold a fallback solution.
  Solution earlier;
  ida::MovePath earlier_path;  ///< The solution of `earlier`, as the search encodes it.
  std::vector<SavedSearch> searches;

  [[nodiscard]] bool begun() const { return !heuristic.names.empty(); }

  /// The nodes that the stage has expanded.
  [[nodiscard]] std::uint64_t expanded() const {
    std::uint64_t sum = 0;
    for (const SavedSearch& search : searches) sum += search.snapshot.expanded();
    return sum;
  }
};

}  // namespace loyd::solver
