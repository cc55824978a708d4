// Internal. Bounded depth-first search over any domain and heuristic.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/search/concepts.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/ida/work_queue.hpp"
#include "engine/search/trace.hpp"

namespace loyd::ida {

/// A Reversible domain in which `for_each_onward_move(state, last, visit)` lists, in reverse
/// order, the moves that do not undo `last`. There are at most kMaxOnwardMoves such moves. `Onward`
/// names the class that makes this promise, so a derived domain with other moves does not inherit
/// it.
template <class D>
concept HasOnwardMoves = Reversible<D> && std::same_as<typename D::Onward, D>;

inline constexpr std::size_t kMaxOnwardMoves = 4;

/// This kernel visits nodes in the order of the textbook's recursion, but makes all the children of
/// a node at once and keeps those within the bound by arithmetic. The recursion spends most of its
/// time on mispredicted branches: whether a child is within the bound, and whether it was the last.
template <Domain D, Heuristic<D> H>
class GenericKernel {
 public:
  using State = D::State;
  using Move = D::Move;
  using Cost = D::Cost;

  struct Position {
    State state;
    H::Value value;
    Cost cost;  ///< From the root.
  };
  struct Node {
    Position position;
    std::vector<Move> path;
    std::uint32_t slot = 0;
  };

  GenericKernel(const D& domain, const H& heuristic, State start, Tracer<D> trace = {})
      : domain_(domain),
        heuristic_(heuristic),
        start_(std::move(start)),
        trace_(std::move(trace)) {}

  [[nodiscard]] Node root() const { return {{start_, heuristic_.evaluate(start_), Cost{}}, {}}; }
  [[nodiscard]] Cost f_value(const Node& node) const { return f_value(node.position); }
  [[nodiscard]] std::uint32_t depth(const Node& node) const { return node.path.size(); }
  [[nodiscard]] bool is_goal(const Node& node) const {
    return domain_.is_goal(node.position.state);
  }

  /// A domain may encode a move in 16 bits with `encode_move(move)`. Otherwise a move is encoded
  /// as its index among the moves of its state.
  [[nodiscard]] MovePath encode(const Node& node) const {
    MovePath words;
    if constexpr (requires(const Move& move) { encode_move(move); }) {
      for (const Move& move : node.path) words.push_back(encode_move(move));
    } else {
      State state = start_;
      for (const Move& move : node.path) {
        std::vector<Move> legal;
        domain_.for_each_move(state, [&](const Move& other) { legal.push_back(other); });
        assert(std::in_range<std::uint16_t>(legal.size()));
        words.push_back(std::ranges::find(legal, move) - legal.begin());
        state = domain_.apply(state, move);
      }
    }
    return words;
  }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    DfsState dfs;
    for (const Node& parent : parents) {
      begin(dfs, parent);
      Cost ignored{};
      counters += advance(dfs, 1, kInfiniteCost<Cost>, ignored);
      while (dfs.size > 0) children.push_back(node_at(dfs, dfs.stack[--dfs.size]));
    }
  }

  void search(Worker<GenericKernel>& worker) const {
    DfsState dfs;
    while (const Node* unit = worker.next_unit()) {
      if (!search_unit(*unit, dfs, worker)) return;
    }
    for (std::vector<Node> donation; !(donation = worker.wait_for_donation()).empty();) {
      bool going = true;
      for (const Node& unit : donation) {
        if (going) {
          going = search_unit(unit, dfs, worker);
        } else {
          worker.return_unsearched(unit);
        }
      }
      if (!going) return;
    }
  }

 private:
  /// The expansions between two checks of the limits and of idle threads.
  static constexpr std::uint64_t kExpansionsPerCheck = 64;

  /// An unexpanded node within the bound. Its parent is on the current path.
  struct StackEntry {
    Position position;
    Move move;
    std::uint32_t depth;
  };
  /// A step of the path from the root. The state is kept only to look for cycles.
  struct Step {
    Move move;
    [[no_unique_address]] std::conditional_t<Reversible<D>, std::tuple<>, State> state;
  };
  struct DfsState {
    const Node* unit = nullptr;
    std::vector<Step> path;  // By depth.
    std::vector<StackEntry> stack;
    std::size_t size = 0;  // The number of stack entries in use.
    std::vector<Move> moves;
    std::uint32_t deepest = 0;

    /// Makes the node the end of the current path.
    [[gnu::always_inline]] StackEntry enter(StackEntry node) {
      if (node.depth > deepest) [[unlikely]]
        path.resize((deepest = node.depth) + 1);
      path[node.depth].move = node.move;
      if constexpr (!Reversible<D>) path[node.depth].state = node.position.state;
      return node;
    }

    /// Makes room for `count` more nodes above `top`, and returns the new address of `top`.
    [[gnu::always_inline]] StackEntry* make_room(StackEntry* top, std::size_t count) {
      if (std::to_address(stack.end()) - top >= static_cast<std::ptrdiff_t>(count)) [[likely]]
        return top;
      const std::size_t used = top - stack.data();
      stack.resize(2 * (used + count));
      return stack.data() + used;
    }
  };

  [[nodiscard]] Cost f_value(const Position& position) const {
    return position.cost + estimate_as<Cost>(heuristic_, position.value);
  }

  void begin(DfsState& dfs, const Node& unit) const {
    dfs.unit = &unit;
    dfs.deepest = depth(unit);
    dfs.path.resize(dfs.deepest + 1);
    if constexpr (!Reversible<D>) dfs.path[0].state = start_;
    for (std::size_t i = 0; i < unit.path.size(); ++i) {
      dfs.path[i + 1].move = unit.path[i];
      if constexpr (!Reversible<D>) {
        dfs.path[i + 1].state = domain_.apply(dfs.path[i].state, unit.path[i]);
      }
    }
    dfs.stack.assign(1, {unit.position, dfs.path.back().move, dfs.deepest});
    dfs.size = 1;
  }

  [[nodiscard]] bool undoes_last(const Move& move, const Move& last, std::size_t depth) const {
    if constexpr (Reversible<D>) {
      return depth > 0 && domain_.undoes(move, last);
    } else {
      return false;
    }
  }

  [[nodiscard]] static bool closes_cycle(const DfsState& dfs, std::size_t depth,
                                         const State& state) {
    if constexpr (Reversible<D>) {
      return false;
    } else {
      return std::ranges::any_of(std::span(dfs.path).first(depth + 1),
                                 [&](const Step& step) { return step.state == state; });
    }
  }

  /// Calls `visit` for the moves from `node`, the last first, having made room on the stack.
  [[gnu::always_inline]] void for_each_move_backward(DfsState& dfs, const StackEntry& node,
                                                     StackEntry*& top, auto visit) const {
    if constexpr (HasOnwardMoves<D>) {
      if (node.depth > 0) [[likely]] {
        top = dfs.make_room(top, kMaxOnwardMoves);
        return domain_.for_each_onward_move(node.position.state, node.move, visit);
      }
    }
    dfs.moves.clear();
    domain_.for_each_move(node.position.state, [&](const Move& move) {
      if (!undoes_last(move, node.move, node.depth)) dfs.moves.push_back(move);
    });
    top = dfs.make_room(top, dfs.moves.size());
    for (std::size_t i = dfs.moves.size(); i > 0;) visit(dfs.moves[--i]);
  }

  /// Expands up to `max_nodes` nodes, stacking their children within `bound`, and lowers `next` to
  /// the least f-value of the others. It stops early with an empty stack, or with a goal on top.
  [[gnu::noinline]] Counters advance(DfsState& dfs, std::uint64_t max_nodes, Cost bound,
                                     Cost& next) const {
    Counters counters;
    Cost least = next;
    StackEntry* top = dfs.stack.data() + dfs.size;
    do {
      const StackEntry node = dfs.enter(std::move(*--top));
      const Position& from = node.position;
      // NOLINTNEXTLINE(performance-unnecessary-value-param): a copy stays in registers.
      for_each_move_backward(dfs, node, top, [&](const Move move) {
        ++counters.generated;
        // Copying a whole Position would load, in one wide read, members that were just stored
        // separately, and stall store forwarding.
        Position& child = top->position;
        child.state = domain_.apply(from.state, move);
        if (closes_cycle(dfs, node.depth, child.state)) return;
        child.value = heuristic_.update(from.value, child.state, move);
        child.cost = from.cost + domain_.cost(from.state, move);
        const Cost f = f_value(child);
        top->move = move;
        top->depth = node.depth + 1;
        least = least_beyond(bound, f, least);
        top += static_cast<std::size_t>(!cheaper(bound, f));
      });
    } while (++counters.expanded < max_nodes && top != dfs.stack.data() &&
             !domain_.is_goal(top[-1].position.state));
    dfs.size = top - dfs.stack.data();
    next = least;
    return counters;
  }

  /// The lesser of `f` and `least`, but only if `f` is beyond the bound, as `least` is.
  static Cost least_beyond(Cost bound, Cost f, Cost least) {
    if constexpr (std::is_integral_v<Cost>) {
      // This needs no branch: an f-value within the bound wraps around to a huge unsigned gap.
      using Gap = std::make_unsigned_t<Cost>;
      const Gap first = static_cast<Gap>(bound) + 1;
      return static_cast<Gap>(f - first) < static_cast<Gap>(least - first) ? f : least;
    } else {
      return cheaper(bound, f) ? std::min(f, least) : least;
    }
  }

  /// Makes a self-contained node of an entry of the stack.
  static Node node_at(const DfsState& dfs, const StackEntry& entry) {
    Node node{entry.position, {}, dfs.unit->slot};
    for (std::size_t i = 1; i < entry.depth; ++i) node.path.push_back(dfs.path[i].move);
    if (entry.depth > 0) node.path.push_back(entry.move);
    return node;
  }

  /// Gives away the node that would have come last, which is the shallowest.
  static void donate_shallowest(DfsState& dfs, Worker<GenericKernel>& worker) {
    worker.donate({node_at(dfs, dfs.stack.front())});
    dfs.stack.erase(dfs.stack.begin());
    --dfs.size;
  }

  /// Counts the later siblings of the nodes on the path to a goal. The textbook's recursion
  /// would never have generated them, and published counts leave them out.
  [[nodiscard]] std::uint64_t count_later_siblings(const DfsState& dfs,
                                                   std::size_t goal_depth) const {
    std::uint64_t count = 0;
    State state = dfs.unit->position.state;
    for (std::size_t at = depth(*dfs.unit); at < goal_depth; ++at) {
      State next = domain_.apply(state, dfs.path[at + 1].move);
      bool passed = false;
      domain_.for_each_move(state, [&](const Move& move) {
        if (undoes_last(move, dfs.path[at].move, at)) return;
        count += passed ? 1 : 0;
        passed = passed || domain_.apply(state, move) == next;
      });
      state = std::move(next);
    }
    return count;
  }

  [[gnu::noinline]] void report(const DfsState& dfs, const Position& expanded, Cost bound) const {
    const auto traced = [&](const Position& at) {
      return TracedNode<State, Cost>{at.state, at.cost, estimate_as<Cost>(heuristic_, at.value),
                                     static_cast<double>(f_value(at))};
    };
    Expansion<State, Cost> expansion{traced(expanded), {}, dfs.size, bound};
    for (std::size_t i = dfs.size; i > 0 && expansion.open.size() < kTracedOpen; --i) {
      expansion.open.push_back(traced(dfs.stack[i - 1].position));
    }
    trace_(expansion);
  }

  [[nodiscard]] bool goal_on_top(const DfsState& dfs) const {
    return domain_.is_goal(dfs.stack[dfs.size - 1].position.state);
  }

  /// Returns false when the iteration has ended.
  bool search_unit(const Node& unit, DfsState& dfs, Worker<GenericKernel>& worker) const {
    for (begin(dfs, unit); dfs.size > 0;) {
      if (goal_on_top(dfs)) {
        const StackEntry goal = dfs.enter(dfs.stack[--dfs.size]);
        if (worker.report_goal(node_at(dfs, goal))) continue;
        worker.counters.generated -= count_later_siblings(dfs, goal.depth);
        return false;
      }
      const std::uint64_t allowed = std::min(worker.allowance(), kExpansionsPerCheck);
      if (allowed == 0) {
        while (worker.keeps_unsearched() && dfs.size > 0) {
          worker.return_unsearched(node_at(dfs, dfs.stack[--dfs.size]));
        }
        return false;
      }
      const auto traced = trace_ ? std::optional(dfs.stack[dfs.size - 1].position) : std::nullopt;
      Cost next = std::numeric_limits<Cost>::max();
      worker.counters += advance(dfs, traced ? 1 : allowed, worker.bound(), next);
      worker.record_cutoff(next);
      if (traced) report(dfs, *traced, worker.bound());
      worker.record_depth(unit.slot, dfs.deepest);
      if (worker.has_idle_peer() && dfs.size > 1) donate_shallowest(dfs, worker);
    }
    return true;
  }

  const D& domain_;
  const H& heuristic_;
  State start_;
  Tracer<D> trace_;
};

}  // namespace loyd::ida
