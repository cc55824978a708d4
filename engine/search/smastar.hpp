// Internal, exported. Simplified memory-bounded A*.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory_resource>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/result.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/containers/key.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"

namespace loyd {
namespace detail {

/// The search tree, which forgets its worst leaves to stay within its memory. A node stores an
/// f-value for each successor that is not in the tree: the node's own at first, and the backed-up
/// value once the successor has been forgotten. The least of these values is the node's `f`, so the
/// least `f` in the tree bounds every solution that has not been ruled out.
template <Domain D, class Value>
class BoundedTree {
 public:
  using Cost = D::Cost;

  struct Successor {
    D::Move move;
    Cost f;  ///< kInfiniteCost while it is in the tree, and when nothing below it can be reached.
  };
  struct Node {
    D::State state;
    Value value;
    Cost g{};
    Cost f{};
    Node* parent = nullptr;
    std::size_t index = 0;  ///< The position among the parent's successors.
    std::size_t depth = 0;
    std::vector<Successor> successors = {};
    std::size_t children = 0;  ///< The number of successors in the tree.
    std::uint64_t serial = 0;
    bool goal = false;
    bool expanded = false;
  };
  /// The least f first, then the deepest, then the newest.
  struct Better {
    bool operator()(const Node* a, const Node* b) const {
      return std::tie(a->f, b->depth, b->serial) < std::tie(b->f, a->depth, a->serial);
    }
  };

  BoundedTree(const D& domain, std::size_t max_nodes, std::size_t max_bytes)
      : domain_(domain), max_nodes_(max_nodes), max_bytes_(max_bytes) {}

  /// The nodes whose f is finite, the best first.
  [[nodiscard]] const std::pmr::set<Node*, Better>& open() const { return open_; }
  [[nodiscard]] std::size_t peak_nodes() const { return pool_.size(); }
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

  /// Forgets leaves until `node` fits, and adds it. Returns false if only its ancestors are left.
  bool add(Node node) {
    const std::size_t bytes = bytes_of(node);
    while (pool_.size() - free_.size() >= max_nodes_ || bytes_ + bytes > max_bytes_) {
      auto worst = leaves_.rbegin();
      if (worst != leaves_.rend() && *worst == node.parent) ++worst;
      if (worst == leaves_.rend()) return false;
      forget(**worst);
    }
    peak_bytes_ = std::max(peak_bytes_, bytes_ += bytes);
    if (free_.empty()) free_.push_back(&pool_.emplace_back());
    Node& added = *free_.back() = std::move(node);
    free_.pop_back();
    added.serial = ++serial_;
    add_to_sets(added);
    if (added.parent != nullptr)
      update_successor(*added.parent, added.index, kInfiniteCost<Cost>, 1);
    return true;
  }

  /// Notes that a successor is not worth making again.
  void rule_out(Node& parent, std::size_t index) {
    update_successor(parent, index, kInfiniteCost<Cost>, 0);
  }

 private:
  [[nodiscard]] std::size_t bytes_of(const Node& node) const {
    constexpr std::size_t kTwoSetEntries = 112;
    constexpr std::size_t kLinksAndRounding =
        64;  // Of the node and of its successors, on the heap.
    return sizeof(Node) + kTwoSetEntries + kLinksAndRounding +
           owned_bytes(key_of(domain_, node.state)) +
           (node.successors.capacity() * sizeof(Successor));
  }

  void add_to_sets(Node& node) {
    if (!node.goal) {
      node.f = kInfiniteCost<Cost>;
      for (const Successor& successor : node.successors) node.f = std::min(node.f, successor.f);
    }
    if (node.f != kInfiniteCost<Cost>) open_.insert(&node);
    if (node.children == 0) leaves_.insert(&node);
  }

  void remove_from_sets(Node& node) {
    if (node.f != kInfiniteCost<Cost>) open_.erase(&node);
    if (node.children == 0) leaves_.erase(&node);
  }

  void update_successor(Node& parent, std::size_t index, Cost f, int more_children) {
    remove_from_sets(parent);
    parent.successors[index].f = f;
    parent.children += more_children;
    add_to_sets(parent);
  }

  void forget(Node& leaf) {
    assert(leaf.children == 0 && leaf.parent != nullptr);
    remove_from_sets(leaf);
    update_successor(*leaf.parent, leaf.index, leaf.f, -1);
    bytes_ -= bytes_of(leaf);
    leaf = {};
    free_.push_back(&leaf);
  }

  const D& domain_;
  std::size_t max_nodes_;
  std::size_t max_bytes_;
  std::list<Node> pool_;  // A deque would reallocate its index, which could pass the memory limit.
  std::vector<Node*> free_;
  // The sets are never destroyed, and go with their arena: freeing a million entries one by one
  // would overrun a time limit.
  using Set = std::pmr::set<Node*, Better>;
  // By default, each chunk would be twice the last, and the last could pass the memory limit.
  std::pmr::unsynchronized_pool_resource arena_{{.max_blocks_per_chunk = 1024}};
  Set& open_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Set>();
  Set& leaves_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Set>();
  std::uint64_t serial_ = 0;
  std::size_t bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

template <Domain D, Heuristic<D> H>
class SmaStar {
 public:
  using State = D::State;
  using Move = D::Move;
  using Cost = D::Cost;

  SmaStar(const D& domain, const H& heuristic, std::size_t max_nodes, const Control& control)
      : domain_(domain),
        heuristic_(heuristic),
        admissible_(heuristic.admissible(domain)),
        max_depth_(max_nodes - 1),
        checker_(control),
        tree_(domain, max_nodes, control.limits.memory) {}

  Result<Move, Cost> run(const State& start, const Tracer<D>& trace) {
    try_to_add({.state = start, .value = heuristic_.evaluate(start)});
    Cost least_open = kInfiniteCost<Cost>;
    checker_.check_at_next_step();
    while (!tree_.open().empty()) {
      Node& best = **tree_.open().begin();
      const Cost f = best.f;
      if (best.goal) finish(best);
      // A node with some successors already generated has been counted as expanded.
      const std::uint64_t expanded = result_.counters.expanded - (best.expanded ? 1 : 0);
      if (best.goal || !checker_.allows_expansion(expanded, static_cast<double>(f),
                                                  LimitChecker::kStoringExpansion)) {
        least_open = f;
        break;
      }
      make_successor(best);
      if (trace) trace(expansion(best, f));
    }
    const Cost bound = std::min(least_open, least_cut_off_);
    if (bound == kInfiniteCost<Cost>) result_.status = Status::unsolvable;
    if (admissible_ && bound != kInfiniteCost<Cost>) result_.lower_bound = bound;
    mark_if_optimal(result_);
    result_.stored = tree_.peak_nodes();
    result_.stored_bytes = tree_.peak_bytes();
    return std::move(result_);
  }

 private:
  using Tree = BoundedTree<D, typename H::Value>;
  using Node = Tree::Node;

  /// Makes the best successor that is not in the tree, for the first time or again.
  void make_successor(Node& parent) {
    if (!std::exchange(parent.expanded, true)) ++result_.counters.expanded;
    ++result_.counters.generated;
    const auto next = std::ranges::min_element(parent.successors, {}, &Tree::Successor::f);
    const State state = domain_.apply(parent.state, next->move);
    try_to_add({.state = state,
                .value = heuristic_.update(parent.value, state, next->move),
                .g = static_cast<Cost>(parent.g + domain_.cost(parent.state, next->move)),
                .f = next->f,
                .parent = &parent,
                .index = static_cast<std::size_t>(next - parent.successors.begin()),
                .depth = parent.depth + 1});
  }

  /// Adds the node to the tree, unless it is a dead end or no solution below it could fit.
  void try_to_add(Node node) {
    const Cost h = estimate_as<Cost>(heuristic_, node.value);
    const Cost f = node.f = std::max<Cost>(node.f, node.g + h);
    node.goal = domain_.is_goal(node.state);
    if (!node.goal) list_successors(node);
    Node* const parent = node.parent;
    const std::size_t index = node.index;
    if (node.goal || !node.successors.empty()) {
      std::size_t moves_left = node.goal ? 0 : 1;
      if (UnitCosts<D> && admissible_) moves_left = std::max<std::size_t>(moves_left, h);
      const std::size_t moves = node.depth + moves_left;
      if (moves <= max_depth_ && tree_.add(std::move(node))) return;
      least_cut_off_ = std::min(least_cut_off_, UnitCosts<D> ? std::max<Cost>(f, moves) : f);
    }
    if (parent != nullptr) tree_.rule_out(*parent, index);
  }

  /// Leaves out the moves that return to the node's own path.
  void list_successors(Node& node) const {
    domain_.for_each_move(node.state, [&](const Move& move) {
      const State next = domain_.apply(node.state, move);
      const Node* above = &node;
      while (above != nullptr && above->state != next) above = above->parent;
      if (above == nullptr) node.successors.push_back({move, node.f});
    });
  }

  void finish(const Node& goal) {
    result_.status = Status::feasible;
    result_.cost = goal.g;
    for (const Node* node = &goal; node->parent != nullptr; node = node->parent) {
      result_.path.push_back(node->parent->successors[node->index].move);
    }
    std::ranges::reverse(result_.path);
  }

  [[nodiscard]] Expansion<State, Cost> expansion(const Node& chosen, Cost f) const {
    const auto traced = [&](const Node& node, Cost total) {
      return TracedNode<State, Cost>{node.state, node.g, estimate_as<Cost>(heuristic_, node.value),
                                     static_cast<double>(total)};
    };
    Expansion<State, Cost> step{traced(chosen, f), {}, tree_.open().size(), {}};
    for (const Node* node : tree_.open()) {
      if (step.open.size() == kTracedOpen) break;
      step.open.push_back(traced(*node, node->f));
    }
    return step;
  }

  const D& domain_;
  const H& heuristic_;
  bool admissible_;
  std::size_t max_depth_;
  LimitChecker checker_;
  Tree tree_;
  Cost least_cut_off_ = kInfiniteCost<Cost>;  // The least f of a node that did not fit.
  Result<Move, Cost> result_;
};

}  // namespace detail

/// SMA* (Russell, 1992): A* on a tree of at most `max_nodes` nodes, within the memory limit too. It
/// makes one successor at a time. When full, it forgets the worst leaf and backs its f up to the
/// parent, which makes the leaf again when nothing else looks better.
///
/// With an admissible heuristic it finds the cheapest solution of fewer than `max_nodes` moves.
/// That is `feasible` if a cheaper branch had to be cut off; with none that fits, the status is
/// `limit`. The tracer is called for each successor. Throws Fault::input if `max_nodes` is 0.
template <Domain D, Heuristic<D> H>
ResultOf<D> smastar(const D& domain, const H& heuristic, const typename D::State& start,
                    std::size_t max_nodes, const Control& control = {},
                    const Tracer<D>& trace = {}) {
  Method{.algorithm = Algorithm::smastar, .max_nodes = max_nodes}.check();
  auto result = detail::SmaStar<D, H>(domain, heuristic, max_nodes, control).run(start, trace);
  if (find_overestimate(domain, heuristic, start, result)) withdraw_proof(result);
  return result;
}

}  // namespace loyd
