// Internal, exported. Simplified memory-bounded A*.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/base/result.hpp"
#include "engine/search/best_first/bounded_tree.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/method.hpp"
#include "engine/search/overestimate.hpp"
#include "engine/search/trace.hpp"

namespace loyd {
namespace detail {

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
    admit({.state = start, .value = heuristic_.evaluate(start)});
    Cost least_open = kInfiniteCost<Cost>;
    checker_.check_at_next_step();
    while (!tree_.open().empty()) {
      Node& best = **tree_.open().begin();
      const Cost f = best.f;
      if (best.goal) finish(best);
      // A node that is under way has been paid for.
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
    if (result_.solved() && !cheaper(result_.lower_bound, result_.cost)) {
      result_.status = Status::optimal;
      result_.lower_bound = result_.cost;
    }
    result_.stored = tree_.peak_nodes();
    result_.stored_bytes = tree_.peak_bytes();
    return std::move(result_);
  }

 private:
  using Tree = best_first::BoundedTree<D, typename H::Value>;
  using Node = Tree::Node;

  /// Makes the best successor that is not in the tree, for the first time or again.
  void make_successor(Node& parent) {
    if (!std::exchange(parent.expanded, true)) ++result_.counters.expanded;
    ++result_.counters.generated;
    const auto next = std::ranges::min_element(parent.successors, {}, &Tree::Successor::f);
    const State state = domain_.apply(parent.state, next->move);
    admit({.state = state,
           .value = heuristic_.update(parent.value, state, next->move),
           .g = static_cast<Cost>(parent.g + domain_.cost(parent.state, next->move)),
           .f = next->f,
           .parent = &parent,
           .place = static_cast<std::size_t>(next - parent.successors.begin()),
           .depth = parent.depth + 1});
  }

  /// Adds the node to the tree, unless it is a dead end or no solution below it could fit.
  void admit(Node node) {
    const Cost h = estimate_as<Cost>(heuristic_, node.value);
    const Cost f = node.f = std::max<Cost>(node.f, node.g + h);
    node.goal = domain_.is_goal(node.state);
    if (!node.goal) list_successors(node);
    Node* const parent = node.parent;
    const std::size_t place = node.place;
    if (node.goal || !node.successors.empty()) {
      std::size_t moves_left = node.goal ? 0 : 1;
      if (UnitCosts<D> && admissible_) moves_left = std::max<std::size_t>(moves_left, h);
      const std::size_t moves = node.depth + moves_left;
      if (moves <= max_depth_ && tree_.add(std::move(node))) return;
      least_cut_off_ = std::min(least_cut_off_, UnitCosts<D> ? std::max<Cost>(f, moves) : f);
    }
    if (parent != nullptr) tree_.rule_out(*parent, place);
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
      result_.path.push_back(node->parent->successors[node->place].move);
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
  Cost least_cut_off_ =
      kInfiniteCost<Cost>;  // The least f of a node that there was no room to follow.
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
Result<typename D::Move, typename D::Cost> smastar(const D& domain, const H& heuristic,
                                                   const typename D::State& start,
                                                   std::size_t max_nodes,
                                                   const Control& control = {},
                                                   const Tracer<D>& trace = {}) {
  Method{.algorithm = Algorithm::smastar, .max_nodes = max_nodes}.check();
  auto result = detail::SmaStar<D, H>(domain, heuristic, max_nodes, control).run(start, trace);
  if (find_overestimate(domain, heuristic, start, result)) withdraw_proof(result);
  return result;
}

}  // namespace loyd
