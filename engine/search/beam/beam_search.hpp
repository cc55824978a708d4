// Internal. One beam search of a given width, on any domain.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <new>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/limit_reason.hpp"
#include "engine/base/result.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/containers/state_table.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/trace.hpp"

namespace loyd {

/// A layer takes four steps: make the children, merge duplicates, find the rank of the last that
/// fits, and store those that are kept. Children are dealt by their hashes to shards, which threads
/// merge and store without locks, and in an order that does not depend on the threads.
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
      for (int depth = 0; choose(); ++depth) {
        unexplored = kInfiniteCost<Cost>;
        for (const Node& node : layer_)
          unexplored = std::min(unexplored, lower_bound_through(node));
        expand(depth);
        parallel_for(kShards, [&](std::size_t shard) { merge(shard); });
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
    std::uint64_t hash;  // The table's, turned so that its low bits, which choose the shard, are
                         // neither the table's index nor its tag.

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

  /// Calls `body` with each number below `count`, on the crew if the layer is worth it.
  void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    (layer_.size() > kChunk && !trace_ ? *control_.crew : Executor::sequential()).run([&] {
      try {
        for (std::size_t i = 0; (i = next++) < count;) body(i);
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
        next = count;
      }
    });
    if (failure) std::rethrow_exception(failure);
  }

  void check_limits(std::size_t step) const {
    if (step % 256 == 255) throw_if_reached(control_.limits);
  }

  void expand(int depth) {
    throw_if_reached(control_.limits, result_.counters.expanded);
    const std::uint64_t allowed = control_.limits.nodes - result_.counters.expanded;
    const bool cut = layer_.size() > allowed;
    if (cut) layer_.erase(layer_.begin() + allowed, layer_.end());
    if (trace_) show_layer();
    const std::size_t chunks = (layer_.size() + kChunk - 1) / kChunk;
    for (Shard& shard : shards_) shard.children.assign(chunks, {});
    // A child lies in a vector that may be half empty, and then in another, and then in a layer.
    const std::size_t each = (4 * sizeof(Node)) + owned_bytes(layer_.front().key) + sizeof(Rank);
    std::atomic<std::uint64_t> made = 0;
    parallel_for(chunks, [&](std::size_t chunk) {
      std::uint64_t count = 0;
      for (std::size_t i = chunk * kChunk; i < std::min((chunk + 1) * kChunk, layer_.size()); ++i) {
        check_limits(i);
        count += make_children(layer_[i], chunk);
      }
      const std::size_t so_far = made += count;
      if ((so_far + layer_.size()) * each > control_.limits.memory / 2) {
        throw Error(Fault::limit, "the memory limit was reached");
      }
    });
    result_.counters += {.expanded = layer_.size(), .generated = made};
    working_bytes_ = std::max(working_bytes_, (made + layer_.size()) * each);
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
    for (auto& chunk : shard.children) {
      for (const Node& child : chunk) shard.table.prefetch(table_hash(child));
      for (Node& child : chunk) {
        check_limits(--count);
        if (is_stale(shard.table, child)) continue;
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

  static bool is_stale(Table& table, const Node& child) {
    if (!table.contains(child.key, table_hash(child))) return false;
    return !cheaper(child.link.g, table[table.insert(child.key, table_hash(child)).first].data.g);
  }

  /// Makes the best of the merged children the layer. Returns false if there are none.
  bool choose() {
    const auto for_each_child = [&](auto visit) {
      for (const Shard& shard : shards_) std::ranges::for_each(shard.merged, visit);
    };
    for_each_child([&](const Node& child) {
      if (!child.goal || !cheaper(child.link.g, best_)) return;
      best_ = child.link.g;
      ending_ = child.link;
    });
    const auto hopeful = [&](const Node& child) {
      return cheaper(lower_bound_through(child), best_);
    };
    std::vector<Rank> ranks;
    for_each_child([&](const Node& child) {
      if (hopeful(child)) ranks.push_back(child.rank());
    });
    if (ranks.empty()) return false;
    const auto last = ranks.begin() + (std::min(width_, ranks.size()) - 1);
    std::nth_element(ranks.begin(), last, ranks.end());
    for_each_child([&](const Node& child) {
      if (hopeful(child) && child.rank() > *last)
        dropped_ = std::min(dropped_, lower_bound_through(child));
    });
    parallel_for(kShards, [&](std::size_t which) {
      std::erase_if(shards_[which].merged,
                    [&](const Node& child) { return !hopeful(child) || child.rank() > *last; });
      store(shards_[which]);
    });
    layer_.clear();
    for (Shard& shard : shards_) std::ranges::move(shard.merged, std::back_inserter(layer_));
    return true;
  }

  /// A cheaper path to a known state takes over its row, and so improves the paths through it.
  void store(Shard& shard) {
    std::size_t step = 0;
    for (Node& node : shard.merged) {
      check_limits(step++);
      node.row = shard.table.insert(node.key, table_hash(node)).first;
      shard.table[node.row].data = node.link;
    }
  }

  void show_layer() {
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
  void conclude(D::State state, Cost unexplored, Cost at_root) {
    if (ending_) {
      for (Link link = *ending_; link.parent_row != kNoRow;) {
        result_.path.push_back(link.move);
        link = shards_[link.parent_shard].table[link.parent_row].data;
      }
      std::ranges::reverse(result_.path);
      for (const Move& move : result_.path) {
        result_.cost += domain_.cost(state, move);
        state = domain_.apply(state, move);
      }
      result_.status = Status::feasible;
      best_ = result_.cost;
    }
    const Cost bound = std::min(unexplored, best_);
    if (bound == kInfiniteCost<Cost>) result_.status = Status::unsolvable;
    if (bound != kInfiniteCost<Cost> && admissible_) result_.lower_bound = std::max(bound, at_root);
    if (result_.solved() && !cheaper(result_.lower_bound, result_.cost)) {
      result_.status = Status::optimal;
      result_.lower_bound = result_.cost;
    }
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
  std::optional<Link> ending_;          // The last link of the best solution, if there is one.
  Cost dropped_ = kInfiniteCost<Cost>;  // The least promise of a node that did not fit.
  std::size_t working_bytes_ = 0;
  Result<Move, Cost> result_;
};

}  // namespace loyd
