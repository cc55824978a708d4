// Internal. Parallel IDA* over any kernel, one iteration at a time.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/ida/frontier.hpp"
#include "engine/search/ida/node_budget.hpp"
#include "engine/search/ida/work_queue.hpp"

namespace loyd::ida {

/// IDA* (Korf, 1985) searches depth-first under rising bounds. Each bound is the least f-value
/// that the previous iteration pruned. The driver grows a frontier at the top of the tree, and the
/// kernel searches the frontier's subtrees on all threads.
template <Kernel K>
class Driver {
 public:
  using Node = K::Node;
  using Cost = K::Cost;

  /// No solution may cost less than `lower_bound`. `control` must outlive the driver.
  Driver(const K& kernel, const Node& root, Cost lower_bound, FrontierSize frontier_size,
         const Control& control)
      : kernel_(kernel),
        control_(control),
        frontier_size_(frontier_size),
        frontier_(kernel_, root),
        node_budget_(control),
        iteration_{.bound = std::max(lower_bound, kernel.f_value(root))} {}

  /// Searches under the current bound. Returns whether another iteration can follow, which is
  /// false when the search is finished or has reached a limit.
  bool run_iteration() {
    if (!can_continue()) return false;
    if (!iteration_.begun) begin_iteration();
    if (!iteration_.done) search_units(/*keep_unsearched=*/false);
    return iteration_.done && end_iteration();
  }

  /// The bound of the current iteration. With an admissible heuristic, no solution costs less.
  [[nodiscard]] Cost lower_bound() const { return iteration_.bound; }
  [[nodiscard]] const std::optional<Node>& goal() const { return iteration_.goal; }

  /// The result without its path and cost, which the caller reads from `goal()`. The status and
  /// the lower bound assume an admissible heuristic.
  template <class Move>
  [[nodiscard]] Result<Move, Cost> summary() const {
    Result<Move, Cost> result;
    if (iteration_.done) result.status = iteration_.goal ? Status::optimal : Status::unsolvable;
    result.lower_bound = iteration_.bound;
    result.counters = node_budget_.total();
    result.iterations.reserve(completed_.size() + 1);
    result.iterations.assign(completed_.begin(), completed_.end());
    if (iteration_.begun)
      result.iterations.push_back({iteration_.bound, node_budget_.iteration_counters()});
    return result;
  }

 protected:
  [[nodiscard]] bool can_continue() const {
    return !iteration_.done &&
           (on_goal_ || static_cast<double>(iteration_.bound) < control_.limits.bound);
  }

  /// Grows the frontier, and takes the iteration's work units from it.
  void begin_iteration() {
    assert(!iteration_.begun);
    // A vector that grows holds its nodes three times over, and each node has a few indexes.
    const std::size_t fitting = control_.limits.memory / ((3 * sizeof(Node)) + 64);
    const std::size_t capacity = std::min(frontier_size_.after(node_budget_.total().expanded),
                                          std::max(fitting, frontier_size_.initial));
    iteration_.goal = frontier_.grow(iteration_.bound, capacity, node_budget_);
    iteration_.next_bound = frontier_.least_f_above(iteration_.bound);
    if (!iteration_.goal) iteration_.slots = frontier_.slots_within(iteration_.bound);
    iteration_.done = iteration_.slots.empty();
    iteration_.begun = true;
    node_budget_.describe(static_cast<double>(iteration_.bound), iteration_.slots.size());
  }

  void search_units(bool keep_unsearched) {
    WorkQueue<K>(iteration_, frontier_.nodes(), frontier_.max_depths(), node_budget_, on_goal_,
                 keep_unsearched)
        .run(kernel_, *control_.crew);
  }

  /// Raises the bound, unless the search is finished. Returns whether another iteration can follow.
  bool end_iteration() {
    assert(iteration_.done);
    const bool exhausted = iteration_.next_bound == std::numeric_limits<Cost>::max();
    if (iteration_.goal || exhausted || on_goal_) return false;
    assert(iteration_.next_bound > iteration_.bound);
    completed_.push_back({iteration_.bound, node_budget_.end_iteration()});
    iteration_ = {.bound = iteration_.next_bound};
    return can_continue();
  }

  K kernel_;
  const Control& control_;
  FrontierSize frontier_size_;
  Frontier<K> frontier_;
  NodeBudget node_budget_;
  IterationState<K> iteration_;
  std::vector<Iteration<Cost>> completed_;
  /// If this is set, the search enumerates the solutions of its first iteration, and then ends.
  WorkQueue<K>::GoalHandler on_goal_;
};

}  // namespace loyd::ida
