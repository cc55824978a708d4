// Internal. The IDA* kernel for the multi-tile metric, which searches depth-first over batches of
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

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/mtm/mtm_node.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "engine/search/ida/batches.hpp"

namespace loyd::tiles {

/// Searches one board, which must be solvable and must not be the goal. The root's children are
/// four *starts*, one for each combination of the first move's axis and the last move's axis. A
/// goal node is one move short of the goal.
template <MtmBatchHeuristic H>
class MtmKernel {
 public:
  using Node = MtmNode;
  using Move = TileMove;
  using Cost = int;

  MtmKernel(const Puzzle& puzzle, const H& heuristic, const Automaton& automaton,
            const TileAtCell& board)
      : puzzle_(puzzle),
        heuristic_(heuristic),
        rows_(automaton.rows().data()),
        span_(Automaton::mtm_rows(puzzle.size)) {
    const Size size = puzzle.size;
    for (int from = 0; from < size.cells(); ++from) {
      for_each_in_line(size, from, [&](int to) { slides_[from][to] = Slide(size, from, to); });
    }
    goal_ = pack_mtm_board(puzzle, solved_board(size));
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      Node& start = starts_[i];
      start.board = pack_mtm_board(puzzle, board);
      start.blank = puzzle.blank_cell(board);
      start.next = kAxes[i % 2];
      start.last = kAxes[i / 2];
      start.state = Automaton::mtm_start(size, start.blank, start.next);
      heuristic.evaluate(start);
    }
  }

  [[nodiscard]] Node root() const {
    Node root = std::ranges::min(starts_, {}, f_value);
    root.state = kRoot;
    return root;
  }

  [[nodiscard]] static int f_value(const Node& node) {
    return node.depth + 1 + std::ranges::max(node.values);
  }
  [[nodiscard]] static std::uint32_t depth(const Node& node) { return node.depth; }
  [[nodiscard]] bool is_goal(const Node& node) const {
    return f_value(node) == node.depth + 1 &&
           slides_[node.blank][puzzle_.blank_home](node.board) == goal_;
  }

  /// Returns the whole solution that a goal node represents.
  [[nodiscard]] BlankPath blank_path(const Node& goal) const {
    BlankPath blank_path(goal.depth + 1, puzzle_.blank_home);
    for (int i = 0; i < goal.depth; ++i) blank_path[i] = (goal.cells[i / 2] >> (4 * (i % 2))) & 15;
    return blank_path;
  }

  /// Returns the index of the node's start, followed by the blank's cells.
  [[nodiscard]] ida::MovePath encode(const Node& node) const {
    if (node.state == kRoot) return {};
    const Axis first = node.depth % 2 == 0 ? node.next : across(node.next);
    ida::MovePath words = blank_path(node);
    words.pop_back();
    words.insert(words.begin(), (first == kAxes[0] ? 0 : 1) + (node.last == kAxes[0] ? 0 : 2));
    return words;
  }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    if (parents.front().state == kRoot) {
      children.insert(children.end(), starts_.begin(), starts_.end());
      return;
    }
    const std::size_t first = children.size();
    children.resize(first + (4 * span_ * parents.size()));
    children.resize(first + make_children(parents, &children[first], counters));
    std::array<std::uint16_t, kMaxMtmBatch> kept;
    heuristic_.evaluate_and_prune(std::span(children).subspan(first), Node::kNoBound, kept.data(),
                                  counters);
  }

  void search(ida::Worker<MtmKernel>& worker) const {
    const auto children = std::make_unique_for_overwrite<Node[]>(kMaxMtmBatch);
    std::array<std::uint16_t, kMaxMtmBatch> kept;
    const int bound = worker.bound();
    worker.record_cutoff(bound + 1);
    // A node whose f has the other parity leads only to solutions shorter than the bound, and there
    // are none.
    const auto admit = [&](const Node& unit, ida::NodeStack<Node>& stack) {
      for (const Node& node :
           unit.state == kRoot ? std::span<const Node>(starts_) : std::span(&unit, 1)) {
        if (f_value(node) <= bound && (bound - f_value(node)) % 2 == 0) *stack.extend(1) = node;
      }
    };
    ida::search_in_batches(
        worker, kBatch, admit, [&](std::span<const Node> batch, ida::NodeStack<Node>& stack) {
          for (const Node& node : batch) {
            if (node.depth + 1 == bound && is_goal(node) && !worker.report_goal(node)) return false;
            worker.record_depth(node.slot, node.depth);
          }
          const std::size_t made = make_children(batch, children.get(), worker.counters);
          const std::size_t alive = heuristic_.evaluate_and_prune({children.get(), made}, bound,
                                                                  kept.data(), worker.counters);
          Node* const top = stack.extend(alive);
          for (std::size_t i = 0; i < alive; ++i) {
            __builtin_prefetch(&rows_[(top[i] = children[kept[i]]).state]);
          }
          return true;
        });
  }

 private:
  static constexpr std::uint32_t kRoot = ~0U;
  static constexpr std::size_t kBatch = kMaxMtmBatch / 8;

  /// Generates the children that the automaton allows. They still carry their parents' heuristic
  /// values.
  std::size_t make_children(std::span<const Node> parents, Node* __restrict children,
                            Counters& counters) const {
    std::array<Automaton::Edge, kMaxMtmBatch> edges;
    std::array<std::uint8_t, kMaxMtmBatch> parent_of;
    assert(4 * span_ * parents.size() <= kMaxMtmBatch);
    std::size_t count = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      for (const Automaton::Row& row : std::span(rows_ + parents[i].state, span_)) {
        std::memcpy(&edges[count], row.data(), sizeof row);
        std::fill_n(&parent_of[count], row.size(), i);
        for (const Automaton::Edge edge : row) count += edge.exists() ? 1 : 0;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Node& parent = parents[parent_of[i]];
      const unsigned cell = edges[i].cell();
      const unsigned move = parent.depth;
      assert(move / 2 < parent.cells.size());
      Node& child = children[i] = parent;
      child.board = slides_[parent.blank][cell](parent.board);
      child.state = edges[i].state();
      child.blank = cell;
      child.depth = move + 1;
      child.next = across(parent.next);
      child.cells[move / 2] = parent.cells[move / 2] | (cell << (4 * (move % 2)));
    }
    counters.expanded += parents.size();
    counters.generated += count;
    return count;
  }

  std::array<Node, 4> starts_{};
  Puzzle puzzle_;
  const H& heuristic_;
  const Automaton::Row* rows_;
  std::size_t span_;
  std::uint64_t goal_;
  // Indexed by the blank's cells before and after the slide.
  std::array<std::array<Slide, 16>, 16> slides_;
};

}  // namespace loyd::tiles
