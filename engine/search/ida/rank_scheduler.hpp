// Internal. Decides which process searches which work units of an iteration. It sends no messages
// and reads no clock, so a simulation can run it unchanged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "engine/search/ida/snapshot.hpp"

namespace loyd::ida {

/// Each worker process has one batch at a time, which takes it a few hundredths of a second. Units
/// are assigned in order, so the most promising units are searched first. When no unit is left for
/// an idle worker, the worker that has been busy longest is recalled, and the units that it has
/// not searched are assigned again.
class RankScheduler {
 public:
  struct Decisions {
    std::vector<std::pair<int, WorkBatch>> batches;  ///< Each has the rank of its worker.
    std::vector<int> recalls;                        ///< These ranks must end their batches now.
  };

  /// Ranks are small numbers. A worker may be added at any time.
  void add_worker(int rank, int threads);

  /// Begins to schedule `work`, whose node limit applies to all workers together. No worker may be
  /// busy.
  void begin(WorkBatch work);
  /// Call this after every other change, and as time passes. `now` is in seconds.
  [[nodiscard]] Decisions schedule(double now);
  /// Records that the worker with this rank has returned its batch.
  void complete_batch(int rank, std::uint64_t expanded, std::vector<WorkUnit> unsearched);
  /// Recalls every worker, and assigns no more of the current work.
  void halt() { halted_ = true; }

  /// The number of units that have never been assigned.
  [[nodiscard]] std::size_t waiting() const { return fresh_.size(); }
  /// Whether no worker is busy, and no more batches will be assigned.
  [[nodiscard]] bool finished() const;
  /// The units that remain when the scheduler is finished.
  [[nodiscard]] std::vector<WorkUnit> take_unsearched();

 private:
  struct WorkerState {
    int threads = 1;
    std::size_t batch_size = 1;    // The number of fresh units for the next batch.
    std::size_t fresh_units = 0;   // The number of fresh units in the current batch.
    std::uint64_t node_limit = 0;  // The node limit of the current batch.
    double busy_since = 0;
    bool recalled = false;
  };

  [[nodiscard]] bool has_work() const { return !returned_.empty() || !fresh_.empty(); }
  [[nodiscard]] WorkBatch make_batch(WorkerState& worker);
  void requeue(std::vector<WorkUnit> units);

  std::vector<WorkerState> workers_;  // Indexed by rank.
  std::size_t worker_count_ = 0;
  std::vector<int> idle_;
  std::set<std::pair<double, int>> busy_;  // Ordered by start time. Recalled workers are left out.
  std::size_t recalled_ = 0;

  int bound_ = 0;
  std::uint64_t unassigned_nodes_ = 0;
  bool halted_ = true;
  std::deque<WorkUnit> fresh_;
  std::deque<std::vector<WorkUnit>> returned_;  // Each element becomes one batch.
};

}  // namespace loyd::ida
