// The search advances one level at a time, and each shape pulls from its neighbours: an order is
// new at this level if a neighbour has seen the order that leads to it. A level writes one side of
// the ShapeGraph and reads the other, so threads need no locks. It takes a batch of shapes at a
// time, and follows all of the batch's edges of one kind in one loop, whose branches are
// predictable. Besides the PDB's bits, the search keeps one "seen" bit per entry. At the end, the
// blocks are transposed into the rows of the PDB.
#include "pdb/stm/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/base/dispatch.hpp"
#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/block_permutation.hpp"
#include "pdb/stm/block_transpose.hpp"
#include "pdb/stm/order.hpp"
#include "pdb/stm/shape_graph.hpp"

namespace loyd::pdb {
namespace {

class PdbBuilder {
 public:
  PdbBuilder(const Pattern& pattern, std::shared_ptr<const ShapeGraph> graph,
             const Control& control, Isa isa)
      : control_(control),
        isa_(isa),
        graph_(std::move(graph)),
        count_(pattern.count()),
        groups_(block_groups(count_)),
        batch_size_(ShapeGraph::batch_size(count_)),
        goal_parity_(graph_->parity(pattern.tiles)),
        table_(MappedBuffer::allocate(std::size_t{graph_->index()->size()} * block_bytes(count_))),
        seen_(MappedBuffer::allocate(graph_->index()->size() * groups_ * sizeof(Group))) {
    for (int kind = 0; kind < count_ * count_; ++kind) {
      const int from = kind / count_;
      const int to = kind % count_;
      // A tile passes fewer tiles than a row holds.
      if (std::abs(from - to) >= pattern.size.width) continue;
      kinds_.emplace_back(kind, BlockPermutation(count_, from, to, isa));
    }
    auto* seen = reinterpret_cast<Group*>(seen_.bytes().data());
    for (std::size_t parity = 0; parity < 2; ++parity) {
      const ShapeGraph::Side& side = graph_->side(parity);
      sides_[parity] = {.graph = &side,
                        .seen = seen,
                        .unseen = std::vector(side.shapes.size(), kFactorial[count_]),
                        .grew = std::vector<std::uint8_t>(side.shapes.size()),
                        .stages = std::vector<std::atomic<Stage>>(side.batches.size())};
      seen += side.shapes.size() * groups_;
    }
    add_goal(graph_->index()->shape(pattern.tiles, pattern.blank));
  }

  /// Finds the entries at `depth`, and returns how many there are.
  std::uint64_t advance(std::size_t depth) {
    Side& side = sides_[(goal_parity_ + depth) % 2];
    Side& other = sides_[(goal_parity_ + depth + 1) % 2];
    std::atomic<std::uint64_t> found = 0;
    const auto pull_batches = [&](std::size_t begin, std::size_t end) {
      Scratch scratch;
      for (std::size_t batch = begin; batch < end; ++batch) {
        found += call_with(isa_, [&] { return pull(side, other, batch, depth, scratch); });
      }
    };
    for_each_chunk(control_, side.stages.size(), kBatchesPerChunk, pull_batches);
    return found;
  }

  /// Returns the PDB's bits, with `block_bytes` for each shape.
  MappedBuffer take_blocks() && { return std::move(table_); }

 private:
  static constexpr std::size_t kBatchesPerChunk = 16;

  /// How far the search has come in a batch. A level skips distant and complete batches.
  enum class Stage : std::uint8_t { distant, adjacent, entered, complete };

  /// The state of one side of the graph, by slot.
  struct Side {
    const ShapeGraph::Side* graph = nullptr;
    Group* seen = nullptr;
    std::vector<std::uint32_t> unseen;
    std::vector<std::uint8_t> grew;          // Whether the shape gained entries at its last level.
    std::vector<std::atomic<Stage>> stages;  // By batch.
  };

  /// A thread's working memory.
  struct Scratch {
    std::vector<Group> reached;  // A block for each slot of a batch.
    ShapeGraph::Batch useful;
  };

  void add_goal(std::uint32_t shape) {
    Side& side = sides_[goal_parity_];
    const std::vector<std::uint32_t>& shapes = side.graph->shapes;
    const std::size_t slot = std::ranges::lower_bound(shapes, shape) - shapes.begin();
    side.seen[slot * groups_] = Group{1, 0};
    --side.unseen[slot];
    side.grew[slot] = 1;
    enter(side, sides_[1 - goal_parity_], slot / batch_size_);
  }

  /// Notes that a batch has its first entries, so its neighbours are no longer distant.
  void enter(Side& side, Side& other, std::size_t batch) const {
    side.stages[batch] = Stage::entered;
    const std::uint32_t batch_size = batch_size_;
    for (const Edge edge : side.graph->batches[batch].edges) {
      std::atomic<Stage>& stage = other.stages[edge.source / batch_size];
      if (stage == Stage::distant) stage = Stage::adjacent;
    }
  }

  /// Finds a batch's entries at `depth`, and returns how many there are.
  std::uint64_t pull(Side& side, Side& other, std::size_t batch, std::size_t depth,
                     Scratch& scratch) {
    const Stage stage = side.stages[batch];
    if (stage == Stage::distant || stage == Stage::complete) return 0;
    const std::size_t first = batch * batch_size_;
    const auto unseen =
        std::span(side.unseen).subspan(first, std::min(batch_size_, side.unseen.size() - first));
    std::uint8_t* const grew = &side.grew[first];
    if (std::ranges::max(unseen) == 0) {
      std::fill_n(grew, unseen.size(), 0);
      side.stages[batch] = Stage::complete;
      return 0;
    }
    scratch.reached.assign(unseen.size() * groups_, Group{});
    const auto reached = [&](std::size_t i) { return &scratch.reached[i * groups_]; };
    // Blocks of one group cost less to process than to skip.
    const bool skips = groups_ > 1;
    const ShapeGraph::Batch& edges = side.graph->batches[batch];
    gather(skips ? select(edges, other, scratch.useful) : edges, other, reached(0));
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < unseen.size(); ++i) {
      Group* const seen = side.seen + ((first + i) * groups_);
      const std::uint32_t added = skips && unseen[i] == 0 ? 0 : keep_new(reached(i), seen);
      assert(added <= unseen[i]);
      grew[i] = added > 0 ? 1 : 0;
      unseen[i] -= added;
      found += added;
    }
    for (std::size_t i = 0; i < unseen.size() && (depth & 2) != 0; ++i) {
      if (!skips || grew[i] != 0) set_bits(side.graph->shapes[first + i], reached(i));
    }
    if (found > 0 && stage == Stage::adjacent) enter(side, other, batch);
    return found;
  }

  /// ORs into `reached` the orders that the batch's edges lead to.
  void gather(const ShapeGraph::Batch& batch, const Side& other, Group* reached) const {
    for (const auto& [kind, permutation] : kinds_) {
      const std::span<const Edge> edges = batch.of_kind(kind);
      if (!edges.empty()) permutation.merge(edges, other.seen, reached);
    }
  }

  /// Fills `useful` with the edges whose sources grew, and returns it. The other sources have
  /// nothing new.
  const ShapeGraph::Batch& select(const ShapeGraph::Batch& batch, const Side& other,
                                  ShapeGraph::Batch& useful) const {
    useful.edges.resize(std::max(useful.edges.size(), batch.edges.size()));
    const std::uint8_t* const grew = other.grew.data();
    Edge* const edges = useful.edges.data();
    std::size_t count = 0;
    for (const auto& [kind, permutation] : kinds_) {
      useful.kind_starts[kind] = count;
      for (const Edge edge : batch.of_kind(kind)) {
        edges[count] = edge;
        count += grew[edge.source];
      }
      useful.kind_starts[kind + 1] = count;
    }
    return useful;
  }

  /// Leaves in `reached` the orders that are not in `seen`, adds them to `seen`, and counts them.
  [[nodiscard]] std::uint32_t keep_new(Group* __restrict reached, Group* __restrict seen) const {
    std::uint32_t added = 0;
    for (std::size_t i = 0; i < groups_; ++i) {
      const Group fresh = reached[i] & ~seen[i];
      reached[i] = fresh;
      seen[i] |= fresh;
      added += std::popcount(fresh[0]) + std::popcount(fresh[1]);
    }
    return added;
  }

  /// ORs `orders` into the shape's bits of the PDB, where the groups have no gaps between them.
  void set_bits(std::size_t shape, const Group* orders) {
    constexpr std::size_t kGroupBytes = kGroupOrders / 8;
    const std::size_t bytes = block_bytes(count_);
    std::uint8_t* out = &table_.bytes()[shape * bytes];
    const auto* in = reinterpret_cast<const std::uint8_t*>(orders);
    if (bytes < kGroupBytes) {
      for (std::size_t i = 0; i < bytes; ++i) out[i] |= in[i];
      return;
    }
    for (const std::uint8_t* const end = out + bytes; out < end; out += kGroupBytes) {
      // Two words that overlap cover a group.
      const auto merged = [&](std::size_t at) { return load_word(out + at) | load_word(in + at); };
      const std::uint64_t low = merged(0);
      const std::uint64_t high = merged(kGroupBytes - 8);
      std::memcpy(out, &low, 8);
      std::memcpy(out + kGroupBytes - 8, &high, 8);
      in += sizeof(Group);
    }
  }

  static std::uint64_t load_word(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  const Control& control_;
  Isa isa_;
  std::shared_ptr<const ShapeGraph> graph_;
  int count_;
  std::size_t groups_;
  std::size_t batch_size_;
  std::size_t goal_parity_;
  std::vector<std::pair<std::size_t, BlockPermutation>> kinds_;
  MappedBuffer table_;
  MappedBuffer seen_;
  std::array<Side, 2> sides_;
};

}  // namespace

BuildCost build_cost(Size size, int count) {
  const std::uint64_t shapes = ShapeIndex::count_shapes(size, count);
  const std::uint64_t table_bytes = row_bytes(shapes) * kFactorial[count];
  const std::uint64_t seen_bytes = shapes * block_groups(count) * sizeof(Group);
  // The ShapeIndex and the search's counters take less than 16 bytes for each shape.
  const std::uint64_t bookkeeping = (shapes * 16) + ShapeGraph::estimate_bytes(size, count);
  // The constants are fitted to the 4x4 and 5x5 PDBs of 4 to 8 tiles on a Zen 3 core.
  const double seconds_per_edge = 17e-9 + (static_cast<double>(block_groups(count)) * 8.5e-9);
  return {
      .entries = shapes * kFactorial[count],
      .table_bytes = table_bytes,
      .peak_bytes = table_bytes + seen_bytes + bookkeeping,
      .seconds = static_cast<double>(ShapeGraph::estimate_edges(size, count)) * seconds_per_edge};
}

PatternDatabase build_pdb(const Pattern& pattern, const Control& control, Isa isa) {
  const BuildCost cost = build_cost(pattern.size, pattern.count());
  if (cost.peak_bytes > control.limits.memory ||
      cost.entries / kFactorial[pattern.count()] >= Edge::kMaxSources) {
    throw Error(
        Fault::limit,
        fmt::format("a table of {} tiles on a {} board needs {} of memory to build",
                    pattern.count(), pattern.size.to_string(), format_bytes(cost.peak_bytes)));
  }
  auto graph = ShapeGraph::get(pattern.size, pattern.count(), control);
  auto index = graph->index();
  Histogram histogram;
  MappedBuffer blocks;
  {
    PdbBuilder search(pattern, std::move(graph), control, isa);
    histogram = search_levels(search, cost.entries, "", control);
    blocks = std::move(search).take_blocks();
  }
  return {pattern, std::move(index),
          transpose_blocks(blocks.bytes(), pattern.count(), control, isa), std::move(histogram),
          blocks.checksum()};
}

}  // namespace loyd::pdb
