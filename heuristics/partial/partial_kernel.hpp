// Internal. The IDA* kernel for partial goals, in both metrics. It searches depth-first over
// batches of nodes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/ida/batches.hpp"
#include "heuristics/partial/partial_node.hpp"

namespace loyd::partial {

template <int Capacity>
class Kernel {
 public:
  using Node = partial::Node<Capacity>;
  using Cost = int;

  /// With `keeps_ties`, the move pruning leaves every optimal solution.
  Kernel(const Heuristic& heuristic, const State& start, bool keeps_ties)
      : heuristic_(heuristic),
        neighbours_(heuristic.puzzle().region.neighbours),
        pruning_(heuristic.puzzle().region, keeps_ties),
        is_stm_(heuristic.puzzle().metric == Metric::stm),
        max_children_(is_stm_ ? 4
                              : heuristic.puzzle().region.box.width +
                                    heuristic.puzzle().region.box.height) {
    root_.placements = heuristic.placements(start);
    root_.distances = heuristic.distances(start);
    root_.cells.fill(kNoTile);
    for (std::size_t tile = 0; tile + 1 < start.size(); ++tile) {
      root_.occupied |= pruning_.only(root_.cells[tile] = start[tile]);
    }
    root_.blank = start.back();
    root_.steps = heuristic.manhattan().evaluate(start);
    root_.directions = open_directions(root_, 0);
    set_estimate(root_);
  }

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] static int f_value(const Node& node) { return node.depth + node.estimate; }
  [[nodiscard]] static std::uint32_t depth(const Node& node) { return node.depth; }

  /// With an estimate of 0 the blank is home. Identical tiles may not be, although each row and
  /// each column has the right number of them.
  [[nodiscard]] bool is_goal(const Node& node) const {
    if (node.estimate > 0) return false;
    for (int index = 0; const TileClass& tile_class : heuristic_.puzzle().classes) {
      for (const Cell home : tile_class.homes) {
        if (heuristic_.info(tile_in(node.cells, home)).tile_class != index) return false;
      }
      ++index;
    }
    return true;
  }

  /// The blank's cell after each move.
  [[nodiscard]] ida::MovePath encode(const Node& node) const {
    if (!is_stm_) return {node.path.begin(), node.path.begin() + node.depth};
    ida::MovePath cells(node.depth);
    for (int move = 0, blank = root_.blank; move < node.depth; ++move) {
      blank = cells[move] = neighbours_[blank][(node.path[move / 4] >> (2 * (move % 4))) & 3];
    }
    return cells;
  }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    for (const Node& parent : parents) {
      if (parent.depth > max_length(heuristic_.puzzle().metric)) ida::throw_invalid_work_unit();
    }
    while (!parents.empty()) {
      const std::size_t count = std::min(parents.size(), kMaxCandidates / max_children_);
      const std::size_t first = children.size();
      children.resize(first + (max_children_ * count));
      children.resize(first + expand(parents.first(count), INT16_MAX, &children[first], counters));
      parents = parents.subspan(count);
    }
  }

  void search(ida::Worker<Kernel>& worker) const {
    const int bound = worker.bound();
    worker.record_cutoff(bound + (heuristic_.manhattan().fixes_parity() ? 2 : 1));
    std::vector<Node> parents;
    const auto admit = [](const Node& unit, ida::NodeStack<Node>& stack) {
      *stack.extend(1) = unit;
    };
    const auto expand_batch = [&](std::span<const Node> batch, ida::NodeStack<Node>& stack) {
      // Only a node at depth `bound` can be a goal, since no shorter solution exists.
      for (const Node& node : batch) {
        if (node.depth == bound && is_goal(node) && !worker.report_goal(node)) return false;
        worker.record_depth(node.slot, node.depth);
      }
      // The children overwrite the part of the stack from which the batch was taken.
      parents.assign(batch.begin(), batch.end());
      const std::size_t room = max_children_ * parents.size();
      stack.pop(room - expand(parents, bound, stack.extend(room), worker.counters));
      return true;
    };
    ida::search_in_batches(worker, kMaxCandidates / max_children_, admit, expand_batch);
  }

 private:
  /// This many children keep the memory system busy, and their lines still fit in the cache.
  static constexpr std::size_t kMaxCandidates = 256;

  /// A move, with just enough of its child to read the tables. Only half of these become nodes.
  struct Candidate {
    Heuristic::Placements placements;
    Heuristic::Distances distances;
    const Node* parent;
    std::uint8_t direction;
    std::uint8_t blank;
    std::uint8_t tile;  ///< The tile that slides first.
  };

  /// The directions in which the blank has a cell that is not among `pruned`.
  [[nodiscard]] unsigned open_directions(const Node& node, RunPruning::CellSet pruned) const {
    unsigned directions = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const Cell next = neighbours_[node.blank][direction];
      const bool is_open = next != kNoCell && (pruned & pruning_.only(next)) == 0;
      directions |= (is_open ? 1U : 0U) << direction;
    }
    return directions;
  }

  void set_estimate(Node& node) const {
    const Manhattan& manhattan = heuristic_.manhattan();
    const int moves =
        std::max(manhattan.moves(node.steps, node.blank), Heuristic::greatest(node.distances));
    node.estimate = manhattan.with_parity(moves, node.blank);
  }

  /// Lists the moves in one direction, and prefetches their entries. Each is one step longer than
  /// the last.
  Candidate* add_candidates(const Node& parent, std::uint8_t direction, Candidate* end) const {
    Heuristic::Placements placements = parent.placements;
    std::array cells = parent.cells;
    int to = parent.blank;
    int from = neighbours_[to][direction];
    const std::uint8_t first_tile = tile_in(parent.cells, from);
    for (std::uint8_t tile = first_tile;; tile = tile_in(parent.cells, from)) {
      heuristic_.slide(placements, tile, from, to);
      if (const unsigned views = heuristic_.info(tile).ranked_views; views != 0) {
        cells[tile] = to;
        heuristic_.rank(placements, views, cells);
      }
      heuristic_.prefetch(placements, from);
      *end++ = {placements, parent.distances, &parent, direction, static_cast<std::uint8_t>(from),
                first_tile};
      to = from;
      from = neighbours_[to][direction];
      if (is_stm_ || from == kNoCell) return end;
    }
  }

  [[nodiscard]] std::span<const std::uint8_t> cells_of_class(const Node& node,
                                                             std::uint8_t tile) const {
    return {&node.cells[heuristic_.info(tile).first_of_class], heuristic_.info(tile).class_size};
  }

  /// Slides the tile in the cell `from` into the blank.
  void slide(Node& node, std::uint8_t tile, int from) const {
    const int to = std::exchange(node.blank, from);
    if (tile == kNoTile) return;
    heuristic_.manhattan().slide(node.steps, heuristic_.info(tile).tile_class,
                                 cells_of_class(node, tile), from, to);
    node.cells[tile] = to;
    node.occupied ^= pruning_.only(from) | pruning_.only(to);
  }

  /// The next move may not undo this one, or be pruned by its run.
  void make_step(Node& node, const Candidate& move) const {
    if ((node.run.alike & pruning_.only(move.blank)) == 0) {
      RunPruning::CellSet alike = move.tile == kNoTile ? pruning_.all() & ~node.occupied : 0;
      for (const int cell : cells_of_class(node, move.tile)) alike |= pruning_.only(cell);
      node.run = pruning_.begin(alike, node.blank);
    }
    pruning_.advance(node.run);
    slide(node, move.tile, move.blank);
    const auto back = static_cast<int>(tiles::opposite(tiles::kDirections[move.direction]));
    node.directions = open_directions(node, pruning_.pruned(node.run, node.blank)) & ~(1U << back);
    node.path[node.depth / 4] |= move.direction << (2 * (node.depth % 4));
  }

  /// The next multi-tile move is along the other axis.
  void make_slide(Node& node, const Candidate& move) const {
    while (node.blank != move.blank) {
      const int from = neighbours_[node.blank][move.direction];
      slide(node, tile_in(node.cells, from), from);
    }
    const auto back = static_cast<int>(tiles::opposite(tiles::kDirections[move.direction]));
    node.directions = open_directions(node, 0) & ~((1U << move.direction) | (1U << back));
    node.path[node.depth] = move.blank;
  }

  /// Writes the children that are within the bound, and returns their number. All the moves are
  /// listed before any table is read, so that the cache misses overlap.
  std::size_t expand(std::span<const Node> parents, int bound, Node* __restrict children,
                     Counters& counters) const {
    std::array<Candidate, kMaxCandidates> candidates;
    Candidate* end = candidates.data();
    for (const Node& parent : parents) {
      for (unsigned directions = parent.directions; directions != 0; directions &= directions - 1) {
        end = add_candidates(parent, std::countr_zero(directions), end);
      }
    }
    counters.expanded += parents.size();
    counters.generated += end - candidates.data();
    counters.lookups += (end - candidates.data()) * heuristic_.views();

    std::array<const Candidate*, kMaxCandidates> alive;
    std::size_t count = 0;
    for (Candidate& move : std::span(candidates.data(), end)) {
      move.distances = heuristic_.distances(move.placements, move.blank, move.distances);
      alive[count] = &move;
      count += move.parent->depth + Heuristic::greatest(move.distances) < bound ? 1 : 0;
    }

    Node* child = children;
    for (const Candidate* const move : std::span(alive).first(count)) {
      *child = *move->parent;
      child->placements = move->placements;
      child->distances = move->distances;
      is_stm_ ? make_step(*child, *move) : make_slide(*child, *move);
      ++child->depth;
      set_estimate(*child);
      child += f_value(*child) <= bound ? 1 : 0;
    }
    return child - children;
  }

  const Heuristic& heuristic_;
  std::span<const std::array<Cell, 4>> neighbours_;
  RunPruning pruning_;
  bool is_stm_;
  std::size_t max_children_;
  Node root_{};
};

/// Calls `use` with a kernel whose nodes are large enough for the puzzle.
auto with_kernel(const Heuristic& heuristic, const State& start, bool keeps_ties, auto use) {
  constexpr int kFewTiles = 16;
  if (heuristic.puzzle().tiles() <= kFewTiles)
    return use(Kernel<kFewTiles>(heuristic, start, keeps_ties));
  return use(Kernel<kMaxSearchedCells + 1>(heuristic, start, keeps_ties));
}

}  // namespace loyd::partial
