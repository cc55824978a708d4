// Internal. The IDA* kernel for the single-tile metric, which searches depth-first over batches of
// nodes.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "engine/domains/tiles/pruning/automaton.hpp"
#include "engine/domains/tiles/puzzle.hpp"
#include "engine/domains/tiles/stm/batch_node.hpp"
#include "engine/search/ida/batches.hpp"

namespace loyd::tiles {

template <BatchHeuristic H>
class BatchKernel {
 public:
  using Node = BatchNode<H::kLanes, typename H::Value>;
  using Move = TileMove;
  using Cost = int;

  /// Up to `batch` nodes are expanded together. `batch` is at most kMaxBatch / 4.
  BatchKernel(const Puzzle& puzzle, const H& heuristic, const Automaton& automaton,
              std::size_t batch)
      : blank_(puzzle.blank_home),
        cells_(puzzle.size.cells()),
        heuristic_(heuristic),
        rows_(automaton.rows().data()),
        batch_(batch) {
    assert(4 * batch <= kMaxBatch);
  }

  [[nodiscard]] Node root(const CellOfTile<H::kLanes>& board) const {
    Node node{};
    node.board = board;
    node.value = heuristic_.evaluate(board);
    node.state = board.cell[blank_];
    return node;
  }

  [[nodiscard]] int f_value(const Node& node) const {
    return node.depth + heuristic_.estimate(node.value);
  }
  [[nodiscard]] std::uint32_t depth(const Node& node) const { return node.depth; }
  [[nodiscard]] bool is_goal(const Node& node) const {
    return heuristic_.estimate(node.value) == 0;
  }

  static constexpr std::size_t kEncodedMoves = Node::kStoredMoves;

  /// Returns the blank's directions. For a node deeper than kEncodedMoves, they are followed by the
  /// node's depth, the low and high halves of its automaton state, and the cell of each tile.
  [[nodiscard]] ida::MovePath encode(const Node& node) const {
    ida::MovePath words(std::min<std::size_t>(node.depth, kEncodedMoves));
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = node.direction(i);
    if (node.depth <= kEncodedMoves) return words;
    words.insert(words.end(), {node.depth, static_cast<std::uint16_t>(node.state),
                               static_cast<std::uint16_t>(node.state >> 16)});
    words.insert(words.end(), node.board.cell.begin(), node.board.cell.begin() + cells_);
    return words;
  }

  [[nodiscard]] Node decode_deep(Node node, std::span<const std::uint16_t> words) const {
    if (words.size() != 3 + cells_) ida::throw_invalid_work_unit();
    node.depth = words[0];
    node.state = words[1] | (std::uint32_t{words[2]} << 16);
    std::ranges::copy(words.subspan(3), node.board.cell.begin());
    node.value = heuristic_.evaluate(node.board);
    return node;
  }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    std::array<Node, kMaxBatch / 4> unbounded;
    std::ranges::copy(parents, unbounded.begin());
    const std::span<Node> batch(unbounded.data(), parents.size());
    // A move raises the f-value by 0 or 2, so this bound prunes no child.
    for (Node& node : batch) heuristic_.set_bound(node.value, heuristic_.estimate(node.value) + 2);
    std::array<Node, kMaxBatch> made;
    children.insert(children.end(), made.begin(),
                    made.begin() + expand(batch, made.data(), counters));
  }

  void search(ida::Worker<BatchKernel>& worker) const {
    const auto parents = std::make_unique_for_overwrite<Node[]>(batch_);
    worker.record_cutoff(worker.bound() + 2);  // Every pruned node has this f-value.
    const auto admit = [&](const Node& unit, ida::NodeStack<Node>& stack) {
      Node& node = *stack.extend(1) = unit;
      assert((worker.bound() - f_value(node)) % 2 == 0);
      heuristic_.set_bound(node.value, worker.bound() - node.depth);
    };
    ida::search_in_batches(
        worker, batch_, admit, [&](std::span<const Node> batch, ida::NodeStack<Node>& stack) {
          if (!visit(batch, worker)) return false;
          // The children overwrite the part of the stack from which the batch was taken.
          std::ranges::copy(batch, parents.get());
          const std::size_t room = 4 * batch.size();
          stack.pop(room -
                    expand({parents.get(), batch.size()}, stack.extend(room), worker.counters));
          return true;
        });
  }

 private:
  /// Reports each node's depth, and returns false if a goal ends the iteration. A node whose depth
  /// equals the bound has an estimate of 0, so it is a goal. No shallower node is a goal, since no
  /// shorter solution exists.
  static bool visit(std::span<const Node> batch, ida::Worker<BatchKernel>& worker) {
    const int bound = worker.bound();
    for (const Node& node : batch) {
      if (node.depth == bound && !worker.report_goal(node)) return false;
      worker.record_depth(node.slot, node.depth);
    }
    return true;
  }

  /// Lists the moves that the automaton allows. No branch depends on how many moves a node has.
  void list_moves(std::span<const Node> parents, MoveList& __restrict moves) const {
    assert(4 * parents.size() <= kMaxBatch);
    std::size_t count = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      const Automaton::Row& row = rows_[parents[i].state];
      std::memcpy(&moves.edges[count], row.data(), sizeof row);
      std::fill_n(&moves.parents[count], row.size(), i);
      for (const Automaton::Edge edge : row) count += edge.exists() ? 1 : 0;
    }
    moves.size = count;
  }

  /// Writes the children that are within their parents' budgets, and returns their number.
  std::size_t expand(std::span<const Node> parents, Node* children, Counters& counters) const {
    MoveList moves;
    list_moves(parents, moves);
    counters.expanded += parents.size();
    counters.generated += moves.size;
    std::array<std::uint16_t, kMaxBatch> kept;
    const std::size_t count =
        heuristic_.evaluate_and_prune(parents.data(), moves, children, kept.data(), counters);
    const Automaton::Row* const rows = rows_;
    for (std::size_t i = 0; i < count; ++i) {
      Node& child = children[i];
      const Automaton::Edge edge = moves.edges[kept[i]];
      const unsigned move = std::min<unsigned>(child.depth++, Node::kStoredMoves);
      child.moves[move / 4] |= edge.direction() << (2 * (move % 4));
      child.state = edge.state();
      __builtin_prefetch(&rows[edge.state()]);
    }
    return count;
  }

  int blank_;
  std::size_t cells_;
  const H& heuristic_;
  const Automaton::Row* rows_;
  std::size_t batch_;
};

}  // namespace loyd::tiles
