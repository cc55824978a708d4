// Internal. The state and the work units of IDA*, in a form that depends on no domain or kernel.
// Checkpoints store these types, and the processes of a cluster exchange them.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/search/ida/kernel.hpp"

namespace loyd::ida {

/// A subtree that has not been searched yet.
struct WorkUnit {
  std::uint32_t slot = 0;  ///< The frontier node that the subtree descends from.
  MovePath path;
};

/// The work that one process is given at a time.
struct WorkBatch {
  int bound = 0;
  std::vector<WorkUnit> units;
  std::uint64_t node_limit = std::numeric_limits<std::uint64_t>::max();
};

/// What the search of some work units has found.
struct SearchOutcome {
  int next_bound = std::numeric_limits<int>::max();  ///< The least f-value above the bound.
  std::optional<MovePath> goal;                      ///< A goal that ends the search.
  std::uint64_t solutions = 0;                       ///< The count of a SolutionCounter.
  std::vector<MovePath> paths;                       ///< The paths of a SolutionCounter.
};

/// The greatest depth that was reached below a frontier node.
struct SubtreeDepth {
  std::uint32_t slot = 0;
  std::uint32_t depth = 0;
};

struct BatchResult {
  Counters counters;
  SearchOutcome outcome;
  std::vector<SubtreeDepth> depths;
  std::vector<WorkUnit> unsearched;  ///< The most promising unit comes first.
};

/// The whole state of a search. A finished search keeps only its counts and its outcome.
struct Snapshot {
  int bound = 0;
  std::vector<Iteration<int>> iterations;  ///< The completed iterations.
  std::uint64_t frontier_generated = 0;    ///< This includes frontier nodes that were expanded.
  std::vector<MovePath> frontier;          ///< Indexed by slot.
  std::vector<std::uint32_t> max_depths;   ///< Indexed by slot.
  /// Whether the iteration under `bound` has begun. If not, the members below are empty.
  bool begun = false;
  Counters counters;
  SearchOutcome outcome;
  std::vector<WorkUnit> partial_units;  ///< What remains of the units that were begun.
  std::vector<std::uint32_t> slots;     ///< The frontier nodes that were not begun, in order.

  [[nodiscard]] std::uint64_t expanded() const {
    std::uint64_t sum = counters.expanded;
    for (const Iteration<int>& iteration : iterations) sum += iteration.counters.expanded;
    return sum;
  }
};

}  // namespace loyd::ida
