// Internal. The ranks that search one problem together.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/ida/scheduler.hpp"
#include "tools/cluster/mailbox.hpp"

namespace loyd::cluster {

/// The error for two ranks whose tables for one heuristic differ.
[[nodiscard]] Error table_mismatch(int rank, int other, const std::vector<std::string>& heuristics);

/// One thread runs the search on rank 0, and calls `distribute`. Another thread passes on the
/// workers' messages.
class WorkerGroup {
 public:
  explicit WorkerGroup(Mailbox& mailbox) : mailbox_(mailbox) {}

  void add(int rank, int threads);
  /// Tells every member to leave the search, and empties the group.
  void disband();

  /// Does the work of an ida::WorkDistributor. The problem may change only after `disband`.
  ida::BatchResult distribute(const Bytes& problem, const solver::SearchSpec& search,
                              ida::WorkBatch batch, ida::NodeBudget& node_budget);

  void on(int rank, const message::Ready& ready);
  void on(int rank, message::BatchDone done);
  /// Does nothing unless `id` is that of the current search.
  void fail(std::uint64_t id, const std::exception_ptr& failure);
  /// Applies the limits, and assigns work. Call this about once a millisecond.
  void tick();

 private:
  struct Member {
    int rank;
    int threads;
  };

  void assign_work(Counters& counters);

  Mailbox& mailbox_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Member> members_;

  // The current search. Its ids start high, so that they differ from those of Solve messages.
  message::Join join_{.id = std::uint64_t{1} << 63, .problem = {}, .search = {}};
  ida::Scheduler scheduler_;
  std::exception_ptr failure_;

  // These two members belong to the call of `distribute` that is under way.
  ida::NodeBudget* node_budget_ = nullptr;
  ida::BatchResult result_;

  Clock::time_point start_ = Clock::now();
};

}  // namespace loyd::cluster
