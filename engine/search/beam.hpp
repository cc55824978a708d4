// Internal, exported. Beam search.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <new>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/base/result.hpp"
#include "engine/search/beam/widening.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/containers/state_table.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/trace.hpp"

namespace loyd {

/// Each layer takes four steps: generate the children, merge duplicates, find the rank of the last
/// child that fits, and store the children that are kept. Children are partitioned by hash into
/// shards, which threads merge and store without locks, in an order that no thread affects.
template <Domain D, Heuristic<D> H>
class BeamSearch {
 public:
  using Cost = D::Cost;
  using Move = D::Move;

  /// Looks only for a solution that is cheaper than `to_beat`.
  BeamSearch(const D& domain, const H& heuristic, std::size_t width, Cost to_beat,
             const Control& control, const Tracer<D>& trace)
      : domain_(domain),
        heuristic_(heuristic),
        admissible_(heuristic.admissible(domain)),
        width_(width),
        control_(control),
        trace_(trace),
        best_(to_beat) {
    for (std::size_t i = 0; i < kShards; ++i) shards_.emplace_back(domain, control.limits);
  }

  Result<Move, Cost> run(const D::State& start) {
    const Node root = node_of(start, heuristic_.evaluate(start), {});
    Cost unexplored = lower_bound_through(root);
    try {
      shards_[root.hash % kShards].merged = {root};
      for (int depth = 0; select_layer(); ++depth) {
        unexplored = kInfiniteCost<Cost>;
        for (const Node& node : layer_)
          unexplored = std::min(unexplored, lower_bound_through(node));
        expand(depth);
        parallel_for(executor(), kShards, 1, [&](std::size_t shard) { merge(shard); });
      }
      unexplored = kInfiniteCost<Cost>;
      result_.too_narrow = dropped_ != kInfiniteCost<Cost>;
    } catch (const Error& error) {
      if (error.fault() != Fault::limit && error.fault() != Fault::stopped) throw;
    } catch (const std::bad_alloc&) {
      result_.status = Status::limit;
    }
    conclude(start, std::min(unexplored, dropped_), lower_bound_through(root));
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kShards = Dense<D> ? 1 : 16;
  static constexpr std::size_t kChunk = 512;
  static constexpr NodeId kNoRow = ~NodeId{0};

  struct Link {
    Cost g{};
    NodeId parent_row = kNoRow;
    std::uint8_t parent_shard = 0;
    Move move{};
  };

  struct Node {
    Key<D> key;
    H::Value value;
    Link link;
    Cost h;
    bool goal;
    NodeId row;
    // The table's hash, rotated so that the bits that choose the shard are not its index or tag.
    std::uint64_t hash;

    [[nodiscard]] auto rank() const { return std::tuple(link.g + h, h, hash); }
  };
  using Rank = std::tuple<Cost, Cost, std::uint64_t>;
  using Table = StateTable<D, Link>;

  /// Half of the memory is for the shards' tables, and half for a layer and its children.
  struct Shard {
    MemoryBudget budget;
    Table table;
    std::vector<std::vector<Node>> children;  // By the chunk of their parents.
    std::vector<Node> merged;

    Shard(const D& domain, const Limits& limits)
        : budget(limits.memory / 2 / kShards), table(domain, budget, limits) {}
  };

  static std::uint64_t table_hash(const Node& node) { return std::rotl(node.hash, 32); }

  Node node_of(const D::State& state, H::Value value, const Link& link) const {
    Key<D> key = key_of(domain_, state);
    const std::uint64_t hash = std::rotr(Table::hash(key), 32);
    const Cost h = estimate_as<Cost>(heuristic_, value);
    return {std::move(key), std::move(value), link, h, domain_.is_goal(state), kNoRow, hash};
  }

  /// No solution through the node is cheaper.
  [[nodiscard]] Cost lower_bound_through(const Node& node) const {
    return node.link.g + (admissible_ ? node.h : Cost{});
  }

  /// Small layers and traced searches use only the calling thread.
  [[nodiscard]] Executor& executor() const {
    return layer_.size() > kChunk && !trace_ ? *control_.crew : Executor::sequential();
  }

  void expand(int depth) {
    throw_if_reached(control_.limits, result_.counters.expanded);
    const std::uint64_t allowed = control_.limits.nodes - result_.counters.expanded;
    const bool cut = layer_.size() > allowed;
    if (cut) layer_.erase(layer_.begin() + allowed, layer_.end());
    if (trace_) trace_layer();
    const std::size_t chunks = (layer_.size() + kChunk - 1) / kChunk;
    for (Shard& shard : shards_) shard.children.assign(chunks, {});
    // A child is held in a vector that may be half empty, then in `merged`, and then in a layer.
    const std::size_t bytes_per_node =
        (4 * sizeof(Node)) + owned_bytes(layer_.front().key) + sizeof(Rank);
    std::atomic<std::uint64_t> generated = 0;
    parallel_for(executor(), chunks, 1, [&](std::size_t chunk) {
      LimitChecker checker(control_.limits);
      std::uint64_t count = 0;
      for (std::size_t i = chunk * kChunk; i < std::min((chunk + 1) * kChunk, layer_.size()); ++i) {
        checker.spend(LimitChecker::kStoringExpansion);
        count += make_children(layer_[i], chunk);
      }
      const std::size_t so_far = generated += count;
      if ((so_far + layer_.size()) * bytes_per_node > control_.limits.memory / 2) {
        throw Error(Fault::limit, "the memory limit was reached");
      }
    });
    result_.counters += {.expanded = layer_.size(), .generated = generated};
    working_bytes_ =
        std::max<std::uint64_t>(working_bytes_, (generated + layer_.size()) * bytes_per_node);
    if (control_.on_progress && layer_.size() > kChunk) {
      control_.on_progress({fmt::format("beam of {}, depth {}", layer_.size(), depth), 0,
                            result_.counters.expanded});
    }
    if (cut) throw_if_reached(control_.limits, result_.counters.expanded);
  }

  int make_children(const Node& parent, std::size_t chunk) {
    const auto state = state_of(domain_, parent.key);
    int count = 0;
    domain_.for_each_move(state, [&](const Move& move) {
      if constexpr (Reversible<D>) {
        if (parent.link.parent_row != kNoRow && domain_.undoes(move, parent.link.move)) return;
      }
      const auto next = domain_.apply(state, move);
      const Link link{static_cast<Cost>(parent.link.g + domain_.cost(state, move)), parent.row,
                      static_cast<std::uint8_t>(parent.hash % kShards), move};
      Node child = node_of(next, heuristic_.update(parent.value, next, move), link);
      shards_[child.hash % kShards].children[chunk].push_back(std::move(child));
      ++count;
    });
    return count;
  }

  /// Keeps the first of a state's cheapest children, unless an earlier layer had it as cheaply.
  void merge(std::size_t which) {
    Shard& shard = shards_[which];
    std::size_t count = 0;
    for (const auto& chunk : shard.children) count += chunk.size();
    std::vector<NodeId> index(std::bit_ceil((2 * count) + 1), kNoRow);
    shard.merged.clear();
    LimitChecker checker(control_.limits);
    for (auto& chunk : shard.children) {
      for (const Node& child : chunk) shard.table.prefetch(table_hash(child));
      for (Node& child : chunk) {
        checker.spend(LimitChecker::kStoringExpansion);
        if (is_duplicate(shard.table, child)) continue;
        std::size_t at = table_hash(child) & (index.size() - 1);
        while (index[at] != kNoRow && !(shard.merged[index[at]].key == child.key)) {
          at = (at + 1) & (index.size() - 1);
        }
        if (index[at] == kNoRow) {
          index[at] = shard.merged.size();
          shard.merged.push_back(std::move(child));
        } else if (cheaper(child.link.g, shard.merged[index[at]].link.g)) {
          shard.merged[index[at]] = std::move(child);
        }
      }
      chunk = {};
    }
  }

  static bool is_duplicate(Table& table, const Node& child) {
    if (!table.contains(child.key, table_hash(child))) return false;
    return !cheaper(child.link.g, table[table.insert(child.key, table_hash(child)).first].data.g);
  }

  /// Makes the best of the merged children the layer. Returns false if there are none.
  bool select_layer() {
    const auto for_each_child = [&](auto visit) {
      for (const Shard& shard : shards_) std::ranges::for_each(shard.merged, visit);
    };
    for_each_child([&](const Node& child) {
      if (!child.goal || !cheaper(child.link.g, best_)) return;
      best_ = child.link.g;
      goal_link_ = child.link;
    });
    const auto can_improve = [&](const Node& child) {
      return cheaper(lower_bound_through(child), best_);
    };
    std::vector<Rank> ranks;
    for_each_child([&](const Node& child) {
      if (can_improve(child)) ranks.push_back(child.rank());
    });
    if (ranks.empty()) return false;
    const auto last = ranks.begin() + (std::min(width_, ranks.size()) - 1);
    std::nth_element(ranks.begin(), last, ranks.end());
    for_each_child([&](const Node& child) {
      if (can_improve(child) && child.rank() > *last)
        dropped_ = std::min(dropped_, lower_bound_through(child));
    });
    parallel_for(executor(), kShards, 1, [&](std::size_t which) {
      std::erase_if(shards_[which].merged,
                    [&](const Node& child) { return !can_improve(child) || child.rank() > *last; });
      store(shards_[which]);
    });
    layer_.clear();
    for (Shard& shard : shards_) std::ranges::move(shard.merged, std::back_inserter(layer_));
    return true;
  }

  /// A cheaper path to a known state takes over its row, and so improves the paths through it.
  void store(Shard& shard) {
    LimitChecker checker(control_.limits);
    for (Node& node : shard.merged) {
      checker.spend(LimitChecker::kStoringExpansion);
      node.row = shard.table.insert(node.key, table_hash(node)).first;
      shard.table[node.row].data = node.link;
    }
  }

  void trace_layer() {
    std::vector<const Node*> order;
    order.reserve(layer_.size());
    for (const Node& node : layer_) order.push_back(&node);
    std::ranges::sort(order, {}, &Node::rank);
    const auto traced = [&](const Node* node) {
      return TracedNode<typename D::State, Cost>{state_of(domain_, node->key), node->link.g,
                                                 node->h,
                                                 static_cast<double>(node->link.g + node->h)};
    };
    for (std::size_t i = 0; i < order.size(); ++i) {
      throw_if_reached(control_.limits);
      Expansion<typename D::State, Cost> step{traced(order[i]), {}, order.size() - i - 1, {}};
      for (std::size_t k = 0; k < std::min(step.open_size, kTracedOpen); ++k) {
        step.open.push_back(traced(order[i + 1 + k]));
      }
      trace_(step);
    }
  }

  /// A cheaper solution would pass through a node that was dropped, or not yet expanded.
  void conclude(const D::State& start, Cost unexplored, Cost at_root) {
    if (goal_link_) {
      for (Link link = *goal_link_; link.parent_row != kNoRow;) {
        result_.path.push_back(link.move);
        link = shards_[link.parent_shard].table[link.parent_row].data;
      }
      std::ranges::reverse(result_.path);
      result_.cost = path_cost(domain_, start, result_.path);
      result_.status = Status::feasible;
      best_ = result_.cost;
    }
    const Cost bound = std::min(unexplored, best_);
    if (bound == kInfiniteCost<Cost>) result_.status = Status::unsolvable;
    if (bound != kInfiniteCost<Cost> && admissible_) result_.lower_bound = std::max(bound, at_root);
    mark_if_optimal(result_);
    std::size_t fullest = 0;
    for (const Shard& shard : shards_) {
      result_.stored += shard.table.size();
      fullest = std::max(fullest, shard.budget.peak());
    }
    result_.stored_bytes = (fullest * kShards) + working_bytes_;
  }

  const D& domain_;
  const H& heuristic_;
  bool admissible_;
  std::size_t width_;
  const Control& control_;
  const Tracer<D>& trace_;
  std::deque<Shard> shards_;
  std::vector<Node> layer_;
  Cost best_;
  std::optional<Link> goal_link_;       // The last link of the best solution, if there is one.
  Cost dropped_ = kInfiniteCost<Cost>;  // The least lower bound of a dropped node.
  std::size_t working_bytes_ = 0;
  Result<Move, Cost> result_;
};

/// Breadth-first search that keeps, at each depth, the `width` nodes of least g + h (at least 1).
/// A state is kept again only when a cheaper path reaches it. It runs in parallel, and
/// for a given width its result does not depend on their number.
///
/// With no width it tries ever wider beams, as far as the time, node and memory limits allow, and
/// returns the best solution. With no limit on time or nodes it improves a solution for a second.
///
/// A solution is `optimal` if no node that was dropped could have led to a cheaper one. A beam that
/// dropped every way to the goal gives `limit`, with `too_narrow` set.
template <Domain D, Heuristic<D> H>
ResultOf<D> beam(const D& domain, const H& heuristic, const typename D::State& start,
                 std::optional<std::size_t> width, const Control& control = {},
                 const Tracer<D>& trace = {}) {
  using Cost = D::Cost;
  bool overestimates = false;
  const auto once = [&](std::size_t nodes, Cost to_beat, const Control& limited) {
    auto found = BeamSearch<D, H>(domain, heuristic, nodes, to_beat, limited, trace).run(start);
    overestimates = overestimates || find_overestimate(domain, heuristic, start, found);
    return found;
  };
  Limits sizing = control.limits;
  sizing.memory /= 2;  // Either half of a search's memory may be the first to run out.
  auto result = width ? once(std::max<std::size_t>(*width, 1), kInfiniteCost<Cost>, control)
                      : BeamWidening(sizing).run<typename D::Move, Cost>(once, control);
  if (overestimates) withdraw_proof(result);
  return result;
}

}  // namespace loyd
