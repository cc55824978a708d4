#include "engine/search/ida/rank_scheduler.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

namespace loyd::ida {
namespace {

/// The expansions for each thread that a batch should take, and the most that it may take. The
/// maximum keeps the progress display up to date. Both rise by their own value for every
/// kWorkersPerStep workers, so that the scheduler is not flooded with messages.
constexpr std::uint64_t kTargetBatchNodes = 1 << 19;
constexpr std::uint64_t kMaxBatchNodes = 1 << 24;
constexpr std::size_t kWorkersPerStep = 256;

/// In seconds. Most batches near the end of an iteration finish sooner, and need no recall.
constexpr double kMinRecallAge = 2e-3;
/// The most batches that one returned stack is split into. A stack has a few large subtrees and
/// many small ones, so further batches would hold almost no work.
constexpr std::size_t kMaxSplit = 8;

}  // namespace

void RankScheduler::add_worker(int rank, int threads) {
  workers_.resize(std::max<std::size_t>(workers_.size(), rank + 1));
  workers_[rank] = {.threads = threads};
  idle_.push_back(rank);
  ++worker_count_;
}

void RankScheduler::begin(WorkBatch work) {
  assert(idle_.size() == worker_count_ && !has_work());
  bound_ = work.bound;
  unassigned_nodes_ = work.node_limit;
  halted_ = false;
  fresh_.assign(std::move_iterator(work.units.begin()), std::move_iterator(work.units.end()));
  for (WorkerState& worker : workers_) worker.batch_size = 1;
}

RankScheduler::Decisions RankScheduler::schedule(double now) {
  Decisions decisions;
  while (!halted_ && !idle_.empty() && has_work() && unassigned_nodes_ > 0) {
    const int rank = idle_.back();
    decisions.batches.emplace_back(rank, make_batch(workers_[rank]));
    idle_.pop_back();
    busy_.emplace(workers_[rank].busy_since = now, rank);
  }
  const auto needs_recall = [&] {
    return !has_work() && recalled_ * (kMaxSplit / 2) < idle_.size() &&
           now - busy_.begin()->first >= kMinRecallAge;
  };
  while (!busy_.empty() && (halted_ || needs_recall())) {
    const int rank = busy_.extract(busy_.begin()).value().second;
    workers_[rank].recalled = true;
    ++recalled_;
    decisions.recalls.push_back(rank);
  }
  return decisions;
}

WorkBatch RankScheduler::make_batch(WorkerState& worker) {
  const std::uint64_t least = std::min<std::uint64_t>(unassigned_nodes_, 1024);
  const std::uint64_t most =
      kMaxBatchNodes * worker.threads * (1 + (worker_count_ / kWorkersPerStep));
  worker.node_limit = std::clamp(unassigned_nodes_ / worker_count_, least, most);
  unassigned_nodes_ -= worker.node_limit;
  WorkBatch batch{.bound = bound_, .units = {}, .node_limit = worker.node_limit};
  if (returned_.empty()) {
    worker.fresh_units = std::min(worker.batch_size, 1 + (fresh_.size() / worker_count_));
    const auto end = fresh_.begin() + std::min(worker.fresh_units, fresh_.size());
    batch.units.assign(std::move_iterator(fresh_.begin()), std::move_iterator(end));
    fresh_.erase(fresh_.begin(), end);
  } else {
    worker.fresh_units = 0;
    batch.units = std::move(returned_.front());
    returned_.pop_front();
  }
  return batch;
}

/// The units are in order of depth, so a round-robin split gives batches of similar size.
void RankScheduler::requeue(std::vector<WorkUnit> units) {
  const std::size_t receivers = has_work() ? 1 : idle_.size();
  const std::size_t count = std::min({receivers, units.size(), kMaxSplit});
  const std::size_t first = returned_.size();
  returned_.resize(first + count);
  for (std::size_t i = 0; i < units.size(); ++i) {
    returned_[first + (i % count)].push_back(std::move(units[i]));
  }
}

void RankScheduler::complete_batch(int rank, std::uint64_t expanded,
                                   std::vector<WorkUnit> unsearched) {
  assert(idle_.size() < worker_count_);
  WorkerState& worker = workers_[rank];
  if (std::exchange(worker.recalled, false)) {
    --recalled_;
  } else {
    busy_.erase({worker.busy_since, rank});
  }
  idle_.push_back(rank);
  unassigned_nodes_ += worker.node_limit - std::min(worker.node_limit, expanded);
  if (worker.fresh_units > 0) {
    const std::uint64_t target =
        kTargetBatchNodes * worker.threads * (1 + (worker_count_ / kWorkersPerStep));
    worker.batch_size = std::clamp<std::size_t>(worker.fresh_units * target / (expanded + 1), 1,
                                                4 * worker.fresh_units);
  }
  requeue(std::move(unsearched));
}

bool RankScheduler::finished() const {
  return idle_.size() == worker_count_ && (halted_ || unassigned_nodes_ == 0 || !has_work());
}

std::vector<WorkUnit> RankScheduler::take_unsearched() {
  assert(finished());
  std::vector<WorkUnit> units;
  for (std::vector<WorkUnit>& batch : returned_)
    std::ranges::move(batch, std::back_inserter(units));
  std::ranges::move(fresh_, std::back_inserter(units));
  returned_.clear();
  fresh_.clear();
  halted_ = true;
  return units;
}

}  // namespace loyd::ida
