// Internal. The top of the search tree, kept between iterations as the source of work units.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/ida/kernel.hpp"
#include "engine/search/ida/node_budget.hpp"

namespace loyd::ida {

/// How many nodes the frontier may generate. Unless memory is short, the size depends on node
/// counts alone, never on the clock or the threads, so completed iterations have the same counts in
/// every run.
struct FrontierSize {
  std::size_t initial = 0;
  std::size_t maximum = 0;
  std::uint64_t expansions_per_node = 1;  ///< This many expansions allow one more frontier node.

  [[nodiscard]] std::size_t after(std::uint64_t expanded) const {
    return std::min<std::size_t>(maximum, initial + (expanded / expansions_per_node));
  }
};

/// Every path from the root that move pruning allows passes through exactly one frontier node. The
/// frontier grows best-first, as in A*+IDA* (Bu and Korf, 2019), but never merges duplicates. Move
/// pruning keeps one of a set of equivalent paths, and a merge might discard that very path.
///
/// Subtrees are searched in order of the greatest depth seen in them, because a subtree that went
/// deep under the last bound is likely to hold a solution under the next bound.
template <Kernel K>
class Frontier {
 public:
  using Node = K::Node;
  using Cost = K::Cost;

  Frontier(K& kernel, const Node& root) : kernel_(kernel) { add(Node(root), 0); }

  /// Replaces all nodes with `nodes`, which are those left open after `count` nodes were generated.
  /// Their slots become 0, 1, 2 and so on.
  void assign(std::vector<Node> nodes, std::span<const std::uint32_t> depths, std::size_t count) {
    assert(nodes.size() == depths.size());
    nodes_.clear();
    f_values_.clear();
    max_depths_.clear();
    open_.clear();
    for (std::size_t i = 0; i < nodes.size(); ++i) add(std::move(nodes[i]), depths[i]);
    discarded_ = count - nodes.size();
  }

  [[nodiscard]] std::size_t generated() const { return discarded_ + nodes_.size(); }
  /// The slots of the nodes that have not been replaced by their children.
  [[nodiscard]] const std::vector<std::uint32_t>& open() const { return open_; }
  /// These two spans are indexed by slot. Growth only appends to them.
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<std::uint32_t> max_depths() { return max_depths_; }
  [[nodiscard]] std::uint32_t max_depth(std::uint32_t slot) const { return max_depths_[slot]; }

  /// Replaces nodes within `bound` by their children, lowest f-value first. Growth stops when no
  /// such node is left, at `capacity` generated nodes, or at a limit. Returns any goal that it
  /// meets.
  std::optional<Node> grow(Cost bound, std::size_t capacity, NodeBudget& node_budget) {
    Counters counters;
    std::optional<Node> goal;
    reserve(capacity - std::min(capacity, discarded_));
    while (!goal && generated() < capacity) {
      const Cost level = least_f_above(std::numeric_limits<Cost>::lowest());
      if (level > bound || node_budget.charge(counters) == 0) break;
      goal = grow_level(level, capacity, node_budget, counters);
    }
    node_budget.charge(counters);
    return goal;
  }

  /// The slots of the nodes within `bound`, most promising first.
  [[nodiscard]] std::vector<std::uint32_t> slots_within(Cost bound) const {
    // Depths are small numbers, so this is a counting sort.
    assert(!max_depths_.empty());
    const std::uint32_t deepest = *std::ranges::max_element(max_depths_);
    std::vector<std::uint32_t> starts(deepest + 2);
    for (const std::uint32_t slot : open_) {
      starts[deepest - max_depths_[slot] + 1] += f_values_[slot] <= bound ? 1 : 0;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(starts.back());
    for (const std::uint32_t slot : open_) {
      if (f_values_[slot] <= bound) order[starts[deepest - max_depths_[slot]]++] = slot;
    }
    return order;
  }

  /// The least f-value above `floor`, or the largest Cost if there is none.
  [[nodiscard]] Cost least_f_above(Cost floor) const {
    Cost least = std::numeric_limits<Cost>::max();
    for (const std::uint32_t slot : open_) {
      if (f_values_[slot] > floor) least = std::min(least, f_values_[slot]);
    }
    return least;
  }

 private:
  static constexpr std::size_t kBatch = 16;

  /// Most searches are small, and this spares them the reallocation of their nodes.
  void reserve(std::size_t count) {
    constexpr std::size_t kMaxReserved = 2048;
    count = std::min(count + (count / 2), kMaxReserved);
    if (nodes_.size() > 1) return;
    nodes_.reserve(count);
    f_values_.reserve(count);
    max_depths_.reserve(count);
    open_.reserve(count);
  }

  std::uint32_t add(Node&& node, std::uint32_t deepest) {
    const auto slot = static_cast<std::uint32_t>(nodes_.size());
    f_values_.push_back(kernel_.f_value(node));
    max_depths_.push_back(std::max<std::uint32_t>(deepest, kernel_.depth(node)));
    nodes_.emplace_back(std::move(node)).slot = slot;
    open_.push_back(slot);
    return slot;
  }

  /// Expands the nodes whose f-value is at most `level` depth-first, most promising first.
  std::optional<Node> grow_level(Cost level, std::size_t capacity, NodeBudget& node_budget,
                                 Counters& counters) {
    std::vector<std::uint32_t> stack = slots_within(level);
    std::ranges::reverse(stack);
    std::erase_if(open_, [&](std::uint32_t slot) { return f_values_[slot] <= level; });
    std::vector<Node> parents;
    std::vector<Node> children;
    std::uint64_t allowance = node_budget.charge(counters);
    while (!stack.empty() && generated() < capacity && allowance > 0) {
      const auto count = std::min<std::size_t>({stack.size(), kBatch, allowance});
      parents.clear();
      for (const std::uint32_t slot : std::span(stack).last(count)) {
        if (kernel_.is_goal(nodes_[slot])) return nodes_[slot];
        parents.push_back(nodes_[slot]);
      }
      stack.resize(stack.size() - count);
      children.clear();
      kernel_.branch(parents, children, counters);
      for (Node& child : children) {
        const std::uint32_t inherited = max_depths_[child.slot];
        const std::uint32_t slot = add(std::move(child), inherited);
        if (f_values_[slot] > level) continue;
        open_.pop_back();
        stack.push_back(slot);
      }
      allowance -= count;
      if (allowance == 0) allowance = node_budget.charge(counters);
    }
    open_.insert(open_.end(), stack.begin(), stack.end());
    return std::nullopt;
  }

  K& kernel_;
  // These vectors hold every generated node, by slot. Nodes that are not open have been replaced by
  // their children.
  std::vector<Node> nodes_;
  std::vector<Cost> f_values_;
  std::vector<std::uint32_t> max_depths_;
  std::vector<std::uint32_t> open_;
  std::size_t discarded_ = 0;  // The nodes that were expanded before `assign`.
};

}  // namespace loyd::ida
