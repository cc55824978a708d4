#include "heuristics/rules/rule_search.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/base/dispatch.hpp"
#include "engine/search/ida/resumable_driver.hpp"

namespace loyd::rules {
namespace {

/// A depth-first search that evaluates all the children of a node together. It reads one sum at a
/// time, with all its entries prefetched, and only for the children that earlier sums have left.
template <std::size_t Words>
class RuleKernel {
 public:
  using Cost = int;

  struct Position {
    PackedState<Words> state;
    int g = 0;
    int f = 0;
    std::uint16_t automaton_state = 0;
    std::uint16_t move = 0;  ///< The last rule of the path.
    std::uint32_t depth = 0;
  };
  struct Node {
    Position position;
    ida::MovePath path;
    std::uint32_t slot = 0;
  };

  RuleKernel(const RuleSpace& space, const RuleHeuristic& heuristic, const PruningOptions& pruning,
             const State& start)
      : space_(space),
        heuristic_(heuristic),
        pruning_(pruning),
        start_(space.layout.pack<Words>(start)) {}

  [[nodiscard]] Node root() const { return {{start_, 0, capped(heuristic_.evaluate(start_))}, {}}; }
  [[nodiscard]] static int f_value(const Node& node) { return node.position.f; }
  [[nodiscard]] static std::uint32_t depth(const Node& node) { return node.position.depth; }
  [[nodiscard]] static ida::MovePath encode(const Node& node) { return node.path; }
  [[nodiscard]] bool is_goal(const Node& node) const { return is_goal(node.position); }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    DepthFirstState dfs;
    for (const Node& parent : parents) {
      begin(dfs, parent);
      int ignored = 0;
      expand_top(dfs, INT32_MAX, ignored, counters);
      while (!dfs.stack.empty()) children.push_back(pop_node(dfs));
    }
  }

  void search(ida::Worker<RuleKernel>& worker) const {
    DepthFirstState dfs;
    while (const Node* unit = worker.next_unit()) {
      if (!search_unit(*unit, dfs, worker)) return;
    }
    for (std::vector<Node> donation; !(donation = worker.wait_for_donation()).empty();) {
      // `donate_shallowest` gives one node at a time.
      if (!search_unit(donation.front(), dfs, worker)) return;
    }
  }

 private:
  static constexpr std::uint64_t kExpansionsPerCheck = 64;

  struct DepthFirstState {
    std::uint32_t slot = 0;
    std::vector<Position> path;   // By depth. Its size is one more than the greatest depth so far.
    std::vector<Position> stack;  // The unexpanded nodes. Their parents are on the path.
    std::vector<Position> children;
    std::vector<std::uint32_t> ranks;
  };

  [[nodiscard]] static int capped(rules::Cost cost) {
    return static_cast<int>(std::min<rules::Cost>(cost, kMaxSolutionCost));
  }
  [[nodiscard]] bool is_goal(const Position& position) const {
    return position.f == position.g && space_.goals.any_match(position.state);
  }

  void begin(DepthFirstState& dfs, const Node& unit) const {
    dfs.slot = unit.slot;
    dfs.path.assign(1, {start_});
    for (const std::uint16_t move : unit.path) {
      dfs.path.push_back(
          {.state = space_.forward.apply(dfs.path.back().state, move), .move = move});
    }
    dfs.stack.assign(1, unit.position);
  }

  [[nodiscard]] static Node node_at(const DepthFirstState& dfs, const Position& position) {
    Node node{position, {}, dfs.slot};
    for (std::size_t i = 1; i < position.depth; ++i) node.path.push_back(dfs.path[i].move);
    if (position.depth > 0) node.path.push_back(position.move);
    return node;
  }
  [[nodiscard]] static Node pop_node(DepthFirstState& dfs) {
    Node node = node_at(dfs, dfs.stack.back());
    dfs.stack.pop_back();
    return node;
  }

  [[nodiscard]] bool closes_cycle(const DepthFirstState& dfs, const Position& child) const {
    const auto recent = std::span(dfs.path)
                            .first(child.depth)
                            .last(std::min<std::size_t>(child.depth, pruning_.cycle_length));
    return std::ranges::any_of(recent, [&](const Position& it) { return it.state == child.state; });
  }

  void generate(DepthFirstState& dfs, const Position& parent) const {
    const std::uint16_t* const next_states = pruning_.automaton.row(parent.automaton_state);
    const bool skips_grandparent = pruning_.cycle_length > 1 && parent.depth > 0;
    dfs.children.clear();
    space_.forward.matcher().for_each_match(parent.state, [&](std::size_t rule) {
      if (next_states[rule] == RuleAutomaton::kPruned) return;
      const PackedState<Words> state = space_.forward.apply(parent.state, rule);
      if (skips_grandparent && state == dfs.path[parent.depth - 1].state) return;
      const int g = capped(rules::Cost{parent.g} + space_.forward.cost(rule));
      dfs.children.push_back(
          {state, g, g, next_states[rule], static_cast<std::uint16_t>(rule), parent.depth + 1});
    });
  }

  /// Keeps the children that the sum leaves within the bound.
  void prune_by_sum(DepthFirstState& dfs, std::span<const RuleHeuristic::Lookup> sum, int bound,
                    int& next_bound) const {
    std::vector<Position>& children = dfs.children;
    const std::size_t reads = children.size() * sum.size();
    if (dfs.ranks.size() < reads) dfs.ranks.resize(reads);
    std::uint32_t* rank = dfs.ranks.data();
    for (const Position& child : children) {
      for (const auto& lookup : sum) {
        lookup.table->prefetch(*rank++ = lookup.rank(bytes_of(child.state)));
      }
    }
    rank = dfs.ranks.data();
    std::size_t kept = 0;
    for (Position child : children) {
      rules::Cost f = child.g;
      for (const auto& lookup : sum) f += (*lookup.table)[*rank++];
      child.f = std::max(child.f, capped(f));
      const bool is_alive = f < kDeadEnd;
      next_bound = is_alive && child.f > bound ? std::min(next_bound, child.f) : next_bound;
      children[kept] = child;
      kept += is_alive && child.f <= bound ? 1 : 0;
    }
    children.resize(kept);
  }

  /// Replaces the top of the stack by its children within the bound, with the first rule's on top.
  void expand_top(DepthFirstState& dfs, int bound, int& next_bound, Counters& counters) const {
    const Position parent = dfs.stack.back();
    dfs.stack.pop_back();
    if (parent.depth == dfs.path.size()) dfs.path.emplace_back();
    dfs.path[parent.depth] = parent;
    generate(dfs, parent);
    ++counters.expanded;
    counters.generated += dfs.children.size();
    if (heuristic_.sums().empty()) prune_by_sum(dfs, {}, bound, next_bound);
    for (const auto& sum : heuristic_.sums()) {
      if (dfs.children.empty()) return;
      counters.lookups += dfs.children.size() * sum.size();
      prune_by_sum(dfs, sum, bound, next_bound);
    }
    for (std::size_t i = dfs.children.size(); i-- > 0;) {
      if (!closes_cycle(dfs, dfs.children[i])) dfs.stack.push_back(dfs.children[i]);
    }
  }

  /// Returns false when the iteration has ended.
  bool search_unit(const Node& unit, DepthFirstState& dfs, ida::Worker<RuleKernel>& worker) const {
    std::vector<Position>& stack = dfs.stack;
    for (begin(dfs, unit); !stack.empty();) {
      if (is_goal(stack.back())) {
        if (!worker.report_goal(pop_node(dfs))) return false;
        continue;
      }
      std::uint64_t allowed = std::min(worker.allowance(), kExpansionsPerCheck);
      if (allowed == 0) {
        while (worker.keeps_unsearched() && !stack.empty()) {
          worker.return_unsearched(pop_node(dfs));
        }
        return false;
      }
      int next_bound = INT32_MAX;
      call_with(best_isa(), [&] {
        do {
          expand_top(dfs, worker.bound(), next_bound, worker.counters);
        } while (--allowed > 0 && !stack.empty() && !is_goal(stack.back()));
      });
      worker.record_cutoff(next_bound);
      worker.record_depth(unit.slot, dfs.path.size() - 1);
      if (worker.has_idle_peer() && stack.size() > 1) donate_shallowest(dfs, worker);
    }
    return true;
  }

  static void donate_shallowest(DepthFirstState& dfs, ida::Worker<RuleKernel>& worker) {
    worker.donate({node_at(dfs, dfs.stack.front())});
    dfs.stack.erase(dfs.stack.begin());
  }

  const RuleSpace& space_;
  const RuleHeuristic& heuristic_;
  PruningOptions pruning_;
  PackedState<Words> start_;
};

template <std::size_t Words>
class RuleSearch final : public ida::ResumableDriver<RuleKernel<Words>> {
 public:
  using Base = ida::ResumableDriver<RuleKernel<Words>>;

  RuleSearch(const RuleKernel<Words>& kernel, const ida::SearchOptions& options,
             ida::FrontierSize frontier, const Control& control)
      : Base(kernel, kernel.root(), options, frontier, control) {}

  [[nodiscard]] ida::SearchResult result() const override {
    ida::SearchResult result = Base::result();
    if (this->goal()) result.cost = this->goal()->position.g;
    return result;
  }

 private:
  [[nodiscard]] ida::MovePath solution_path(const Base::Node& goal) const override {
    return goal.path;
  }
};

}  // namespace

std::unique_ptr<ida::Search> make_rule_search(const RuleSpace& space,
                                              const RuleHeuristic& heuristic,
                                              const PruningOptions& pruning, const State& start,
                                              const ida::SearchOptions& options,
                                              const Control& control) {
  constexpr ida::FrontierSize kFrontier{
      .initial = 256, .maximum = 16384, .expansions_per_node = 256};
  return with_words(space.layout, [&](auto words) -> std::unique_ptr<ida::Search> {
    if (heuristic.evaluate(space.layout.pack<words>(start)) == kDeadEnd) return nullptr;
    return std::make_unique<RuleSearch<words>>(
        RuleKernel<words>(space, heuristic, pruning, start), options,
        options.ordering ? kFrontier : ida::FrontierSize{}, control);
  });
}

}  // namespace loyd::rules
