// Internal. An IDA* search of any domain, as the solver, checkpoints and clusters see it.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/ida/snapshot.hpp"
#include "engine/search/ida/solution_counter.hpp"

namespace loyd::ida {
class NodeBudget;
}  // namespace loyd::ida

namespace loyd {}

namespace loyd::ida {

struct SearchOptions {
  /// The first bound is at least this cost, which no solution may be cheaper than.
  int lower_bound = 0;
  /// If this is set, the search is one iteration under exactly `lower_bound`, which records its
  /// solutions in the counter.
  SolutionCounter* counter = nullptr;
};

/// The path is encoded as the search's domain encodes its moves.
using SearchResult = Result<std::uint16_t, int>;

/// Has other processes search a batch. It charges their work to the meter, and returns early when
/// the meter allows no more nodes.
using WorkDistributor = std::function<BatchResult(WorkBatch, NodeBudget&)>;

enum class StepResult : std::uint8_t {
  iteration_completed,  ///< The bound has risen, and another iteration can follow.
  paused,               ///< The iteration is unfinished, and the next call continues it.
  ended,                ///< The search is finished, or has reached a limit.
};

/// A search that its caller steps, one iteration at a time.
///
/// To change the heuristic between two iterations, make a second search with the new heuristic
/// and call `second.resume(first.snapshot())`. Both searches must prune the same moves.
class Search {
 public:
  virtual ~Search() = default;

  /// Searches under the current bound, and returns whether another iteration can follow. If a
  /// limit stops the iteration, its remaining work is discarded, and no snapshot may be taken.
  virtual bool run_iteration() = 0;
  /// Like `run_iteration`, but keeps the remaining work when it stops, and pauses at `pause_at`.
  /// If `distributor` is not empty, it searches the work units in place of the local threads.
  virtual StepResult run_resumably(Clock::time_point pause_at,
                                   const WorkDistributor& distributor) = 0;

  /// The bound of the current iteration. With an admissible heuristic, no solution costs less.
  [[nodiscard]] virtual int lower_bound() const = 0;
  [[nodiscard]] virtual const Counters& counters() const = 0;
  /// Whether the iteration under the current bound has begun.
  [[nodiscard]] virtual bool iteration_begun() const = 0;
  /// The status is `Status::limit` until the search is finished.
  [[nodiscard]] virtual SearchResult result() const = 0;

  [[nodiscard]] virtual Snapshot snapshot() const = 0;
  /// Call this before the first iteration. Throws Fault::damaged for a snapshot of another tree.
  virtual void resume(const Snapshot& snapshot) = 0;

  /// Searches work units for another process that runs the same search. It returns when the batch
  /// is done, or when a goal, the batch's node limit or a limit of `control` ends the work.
  virtual BatchResult search_batch(const WorkBatch& batch, Control control) = 0;

  /// Runs iterations until the search is finished or reaches a limit.
  SearchResult run() {
    while (run_iteration()) {
    }
    return result();
  }
};

}  // namespace loyd::ida
