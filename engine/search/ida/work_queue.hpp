// Internal. Shares the work units of one iteration among the threads that search them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/ida/kernel.hpp"
#include "engine/search/ida/node_budget.hpp"

namespace loyd::ida {

/// The work that remains under one bound, and what has been found under it.
template <class K>
struct IterationState {
  typename K::Cost bound{};
  bool begun = false;  ///< Whether the iteration has been given its work units.
  bool done = false;
  std::vector<typename K::Node> partial_units = {};  ///< What remains of the units that were begun.
  std::vector<std::uint32_t> slots = {};  ///< The frontier nodes that were not begun, in order.
  /// The least f-value above the bound that has been seen.
  typename K::Cost next_bound = std::numeric_limits<typename K::Cost>::max();
  std::optional<typename K::Node> goal = {};
};

/// Threads take an iteration's work units in order. When the units run out, an idle thread waits
/// until a busy thread donates part of its stack. The work ends when no thread is busy.
template <class K>
class WorkQueue {
 public:
  using Node = K::Node;
  using Cost = K::Cost;

  /// Returns whether the search should continue. Many threads may call it at once.
  using GoalHandler = std::function<bool(const Node&)>;

  /// The iteration's slots index `nodes` and `max_depths`. Without `on_goal`, the first goal ends
  /// the iteration. A stopped iteration can be continued only if `keep_unsearched` is set.
  WorkQueue(IterationState<K>& iteration, std::span<const Node> nodes,
            std::span<std::uint32_t> max_depths, NodeBudget& node_budget, GoalHandler on_goal,
            bool keep_unsearched)
      : iteration_(iteration),
        units_(iteration.partial_units.size() + iteration.slots.size()),
        nodes_(nodes),
        max_depths_(max_depths),
        node_budget_(node_budget),
        on_goal_(std::move(on_goal)),
        keep_unsearched_(keep_unsearched) {}

  /// Searches on all threads until the iteration is done or no more nodes are allowed. Call this
  /// function once.
  void run(K& kernel, Executor& executor) {
    assert(iteration_.begun && !iteration_.done && taken_ == 0);
    executor.run([&] {
      Worker<K> worker(*this);
      try {
        kernel.search(worker);
      } catch (...) {
        stop();
        throw;
      }
    });
    assert(busy_ == 0);
    iteration_.done = !stopped_ || iteration_.goal;
    if (iteration_.done) {
      iteration_.partial_units.clear();
      iteration_.slots.clear();
    } else {
      remove_taken_units();
    }
  }

 private:
  friend class Worker<K>;

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

  void remove_taken_units() {
    const std::size_t taken = std::min(taken_.load(), units_);
    const std::size_t partial = std::min(taken, iteration_.partial_units.size());
    for (const std::vector<Node>& donation : donations_)
      unsearched_.insert(unsearched_.end(), donation.rbegin(), donation.rend());
    unsearched_.insert(unsearched_.end(), iteration_.partial_units.begin() + partial,
                       iteration_.partial_units.end());
    iteration_.partial_units = std::move(unsearched_);
    iteration_.slots.erase(iteration_.slots.begin(), iteration_.slots.begin() + (taken - partial));
  }

  IterationState<K>& iteration_;
  const std::size_t units_;
  const std::span<const Node> nodes_;
  const std::span<std::uint32_t> max_depths_;
  NodeBudget& node_budget_;
  const GoalHandler on_goal_;
  const bool keep_unsearched_;

  // These two members are read for every batch of nodes, and seldom written.
  alignas(64) std::atomic<bool> stopped_ = false;
  std::atomic<int> idle_ = 0;  // The waiting threads, less the donations ready for them.

  alignas(64) std::atomic<std::size_t> taken_ = 0;

  alignas(64) std::mutex mutex_;
  std::condition_variable changed_;
  int busy_ = 0;
  std::vector<std::vector<Node>> donations_;
  std::vector<Node> unsearched_;
};

/// One thread's access to the work queue, which is all that a kernel sees of the driver.
template <class K>
class Worker {
 public:
  using Node = K::Node;
  using Cost = K::Cost;

  /// The kernel counts its work here.
  Counters counters;

  explicit Worker(WorkQueue<K>& queue)
      : queue_(queue), bound_(queue.iteration_.bound), max_depths_(queue.max_depths_.data()) {
    const std::scoped_lock lock(queue_.mutex_);
    ++queue_.busy_;
  }
  ~Worker() {
    queue_.node_budget_.release(counters, allowed_);
    const std::scoped_lock lock(queue_.mutex_);
    queue_.iteration_.next_bound = std::min(queue_.iteration_.next_bound, next_bound_);
    if (--queue_.busy_ == 0) queue_.changed_.notify_all();
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  [[nodiscard]] Cost bound() const { return bound_; }

  /// The next unit to search, or null if all units have been taken.
  const Node* next_unit() {
    if (drained_) return nullptr;
    const std::size_t index = queue_.taken_.fetch_add(1, std::memory_order_relaxed);
    drained_ = index >= queue_.units_;
    if (drained_) return nullptr;
    const IterationState<K>& iteration = queue_.iteration_;
    return index < iteration.partial_units.size()
               ? &iteration.partial_units[index]
               : &queue_.nodes_[iteration.slots[index - iteration.partial_units.size()]];
  }

  /// Waits until another thread donates nodes. The result is empty when the work has ended.
  std::vector<Node> wait_for_donation() {
    queue_.node_budget_.release(counters, std::exchange(allowed_, 0));
    std::unique_lock lock(queue_.mutex_);
    if (--queue_.busy_ == 0) queue_.changed_.notify_all();
    ++queue_.idle_;
    queue_.changed_.wait(
        lock, [&] { return !queue_.donations_.empty() || queue_.busy_ == 0 || queue_.stopped_; });
    ++queue_.busy_;
    if (queue_.donations_.empty() || queue_.stopped_) {
      --queue_.idle_;
      return {};
    }
    std::vector<Node> donation = std::move(queue_.donations_.back());
    queue_.donations_.pop_back();
    return donation;
  }

  /// Whether another thread is waiting for a donation.
  [[nodiscard]] bool has_idle_peer() const {
    return queue_.idle_.load(std::memory_order_relaxed) > 0;
  }

  /// Gives unexpanded nodes, all within the bound, to an idle thread.
  void donate(std::vector<Node> nodes) {
    assert(!nodes.empty());
    const std::scoped_lock lock(queue_.mutex_);
    queue_.donations_.push_back(std::move(nodes));
    --queue_.idle_;
    queue_.changed_.notify_one();
  }

  /// How many nodes the kernel may expand before it asks again, or 0 if it must return. Ask only
  /// when there is a node to expand, so that an iteration which ends exactly at a limit completes.
  std::uint64_t allowance() {
    if (queue_.stopped_.load(std::memory_order_relaxed)) return 0;
    if (counters.expanded < allowed_) return allowed_ - counters.expanded;
    allowed_ = queue_.node_budget_.renew(counters, allowed_);
    if (allowed_ == 0) queue_.stop();
    const std::size_t taken = queue_.taken_.load(std::memory_order_relaxed);
    queue_.node_budget_.report(queue_.units_ - std::min(taken, queue_.units_));
    return allowed_;
  }

  /// Whether a kernel that must return must first give back its unexpanded nodes.
  [[nodiscard]] bool keeps_unsearched() const { return queue_.keep_unsearched_; }
  /// Give the nodes back in the order in which they would have been expanded.
  void return_unsearched(Node node) {
    const std::scoped_lock lock(queue_.mutex_);
    queue_.unsearched_.push_back(std::move(node));
  }

  /// Records that the subtree of a frontier node has a node this deep within the bound.
  void record_depth(std::uint32_t slot, std::uint32_t depth) {
    const std::atomic_ref deepest(max_depths_[slot]);
    std::uint32_t known = deepest.load(std::memory_order_relaxed);
    while (depth > known &&
           !deepest.compare_exchange_weak(known, depth, std::memory_order_relaxed)) {
    }
  }

  /// Records the f-value of a node that was pruned by the bound.
  void record_cutoff(Cost f_value) { next_bound_ = std::min(next_bound_, f_value); }

  /// Reports a goal within the bound. Returns false if the goal ends the iteration.
  bool report_goal(Node goal) {
    if (queue_.on_goal_ && queue_.on_goal_(goal)) return true;
    {
      const std::scoped_lock lock(queue_.mutex_);
      if (!queue_.iteration_.goal) queue_.iteration_.goal = std::move(goal);
    }
    queue_.stop();
    return false;
  }

 private:
  WorkQueue<K>& queue_;
  Cost bound_;
  std::uint32_t* max_depths_;
  std::uint64_t allowed_ = 0;
  bool drained_ = false;
  Cost next_bound_ = std::numeric_limits<Cost>::max();
};

}  // namespace loyd::ida
