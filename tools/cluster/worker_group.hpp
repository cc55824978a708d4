// Internal. The ranks that search one problem together.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <iterator>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/search/ida/node_budget.hpp"
#include "engine/search/ida/rank_scheduler.hpp"
#include "tools/cluster/mailbox.hpp"

namespace loyd::cluster {

/// The error for two ranks whose tables for one heuristic differ.
[[nodiscard]] inline Error table_mismatch(int rank, int other,
                                          const std::vector<std::string>& heuristics) {
  return {Fault::damaged,
          fmt::format("ranks {} and {} have different tables for {}; give every rank the same "
                      "catalogue, and check their folders with pdb verify --deep",
                      other, rank, fmt::join(heuristics, " "))};
}

/// One thread runs the search on rank 0, and calls `distribute`. Another thread passes on the
/// workers' messages.
class WorkerGroup {
 public:
  explicit WorkerGroup(Mailbox& mailbox) : mailbox_(mailbox) {}

  void add(int rank, int threads) {
    const std::scoped_lock lock(mutex_);
    members_.push_back({rank, threads});
    if (join_.search) mailbox_.send(rank, join_);
  }

  /// Tells every member to leave the search, and empties the group.
  void disband() {
    const std::scoped_lock lock(mutex_);
    assert(node_budget_ == nullptr);
    join_ = {join_.id + 1, {}, std::nullopt};
    for (const Member& member : std::exchange(members_, {})) mailbox_.send(member.rank, join_);
  }

  /// Does the work of an ida::WorkDistributor. The problem may change only after `disband`.
  ida::BatchResult distribute(const Bytes& problem, const solver::SearchSpec& search,
                              ida::WorkBatch batch, ida::NodeBudget& node_budget) {
    std::unique_lock lock(mutex_);
    assert(node_budget_ == nullptr && (!join_.search || join_.problem == problem));
    if (search != join_.search) {
      join_ = {join_.id + 1, problem, search};
      scheduler_ = {};
      failure_ = nullptr;
      for (const Member& member : members_) mailbox_.send(member.rank, join_);
    }
    if (failure_) std::rethrow_exception(failure_);
    node_budget_ = &node_budget;
    result_ = {};
    batch.node_limit = node_budget.nodes_left();
    scheduler_.begin(std::move(batch));
    Counters none;
    assign_work(none);
    changed_.wait(lock, [&] { return failure_ || scheduler_.finished(); });
    node_budget_ = nullptr;
    if (failure_) std::rethrow_exception(failure_);
    result_.unsearched = scheduler_.take_unsearched();
    return std::move(result_);
  }

  void on(int rank, const message::Ready& ready) {
    const std::scoped_lock lock(mutex_);
    if (ready.id != join_.id || !join_.search) return;
    const solver::HeuristicSpec& heuristic = join_.search->heuristic;
    if (ready.digest == heuristic.digest) {
      scheduler_.add_worker(rank, std::ranges::find(members_, rank, &Member::rank)->threads);
    } else {
      failure_ = std::make_exception_ptr(table_mismatch(rank, 0, heuristic.names));
      changed_.notify_all();
    }
  }

  void on(int rank, message::BatchDone done) {
    const std::scoped_lock lock(mutex_);
    if (done.id != join_.id || !join_.search || node_budget_ == nullptr) return;
    ida::BatchResult& part = done.result;
    ida::SearchOutcome& all = result_.outcome;
    all.next_bound = std::min(all.next_bound, part.outcome.next_bound);
    all.solutions += part.outcome.solutions;
    std::ranges::move(part.outcome.paths, std::back_inserter(all.paths));
    if (const std::size_t keep = join_.search->key.keep; all.paths.size() > 2 * keep) {
      std::ranges::sort(all.paths);
      all.paths.erase(std::ranges::unique(all.paths).begin(), all.paths.end());
      all.paths.resize(std::min(keep, all.paths.size()));
    }
    if (part.outcome.goal && !all.goal) {
      all.goal = std::move(part.outcome.goal);
      scheduler_.halt();
    }
    result_.depths.insert(result_.depths.end(), part.depths.begin(), part.depths.end());
    scheduler_.complete_batch(rank, part.counters.expanded, std::move(part.unsearched));
    assign_work(part.counters);
  }

  /// Does nothing unless `id` is that of the current search.
  void fail(std::uint64_t id, const std::exception_ptr& failure) {
    const std::scoped_lock lock(mutex_);
    if (id != join_.id) return;
    failure_ = failure;
    changed_.notify_all();
  }

  /// Applies the limits, and assigns work. Call this about once a millisecond.
  void tick() {
    const std::scoped_lock lock(mutex_);
    Counters none;
    if (node_budget_ != nullptr) assign_work(none);
  }

 private:
  struct Member {
    int rank;
    int threads;
  };

  void assign_work(Counters& counters) {
    if (node_budget_->charge(counters) == 0) scheduler_.halt();
    ida::RankScheduler::Decisions decisions = scheduler_.schedule(seconds_since(start_));
    for (auto& [rank, batch] : decisions.batches) mailbox_.send(rank, std::move(batch));
    for (const int rank : decisions.recalls) mailbox_.send(rank, message::Recall{});
    node_budget_->report(scheduler_.waiting());
    if (scheduler_.finished()) changed_.notify_all();
  }

  Mailbox& mailbox_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Member> members_;

  // The current search. Its ids start high, so that they differ from those of Solve messages.
  message::Join join_{.id = std::uint64_t{1} << 63, .problem = {}, .search = {}};
  ida::RankScheduler scheduler_;
  std::exception_ptr failure_;

  // These two members belong to the call of `distribute` that is under way.
  ida::NodeBudget* node_budget_ = nullptr;
  ida::BatchResult result_;

  Clock::time_point start_ = Clock::now();
};

}  // namespace loyd::cluster
