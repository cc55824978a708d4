// Internal. The IDA* kernel for partial goals, in both metrics. It searches depth-first over batches
// of nodes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/ida/batches.hpp"
#include "heuristics/partial/partial_heuristic.hpp"
#include "heuristics/partial/partial_search.hpp"

namespace loyd::partial {

/// `Capacity` is at least the number of tiles that belong to a class.
template <int Capacity>
struct Node {
  /// This fills the unused lanes of `cells`, and is the class of the tiles that have no home.
  static constexpr std::uint8_t kNone = 255;

  std::array<std::uint8_t, Capacity> cells;
  std::array<std::uint32_t, kMaxViews> placements;
  std::array<std::int16_t, kMaxViews> distances;
  Manhattan::Steps steps;
  std::uint32_t slot;
  std::uint16_t estimate;
  std::uint8_t blank;
  std::uint8_t depth;
  std::uint8_t last_class;  ///< The class of the tile that slid last.
  std::uint8_t run;         ///< How many tiles of that class have slid in a row, up to 2.
  /// The blank's last direction and the one before it. They are kNone at the root.
  std::array<std::uint8_t, 2> directions;
  /// A single-tile move is the blank's direction, in two bits. A multi-tile move is its new cell.
  std::array<std::uint8_t, kPathBytes> path;

  /// The tile in a cell, or else kNone. The loop has no branch, so that it becomes vector code.
  [[nodiscard]] std::uint8_t tile_in(std::uint8_t cell) const {
    std::uint8_t found = kNone;
    for (int tile = 0; tile < Capacity; ++tile) {
      found &= cells[tile] == cell ? static_cast<std::uint8_t>(tile) : kNone;
    }
    return found;
  }
};

template <int Capacity>
class Kernel {
 public:
  using Node = partial::Node<Capacity>;
  using Cost = int;

  /// With `keeps_ties`, the move pruning leaves every optimal solution.
  Kernel(const Heuristic& heuristic, const State& start, bool keeps_ties)
      : heuristic_(heuristic),
        neighbours_(heuristic.puzzle.region.neighbours),
        is_stm_(heuristic.puzzle.metric == Metric::stm),
        keeps_ties_(keeps_ties),
        max_children_(is_stm_ ? 4
                              : heuristic.puzzle.region.box.width +
                                    heuristic.puzzle.region.box.height) {
    root_.cells.fill(Node::kNone);
    root_.directions.fill(Node::kNone);
    std::copy(start.begin(), start.end() - 1, root_.cells.begin());
    root_.blank = start.back();
    root_.steps = heuristic.manhattan.evaluate(start);
    root_.estimate = heuristic.estimate(start);
    for (std::size_t view = 0; const Heuristic::Lookup& lookup : heuristic.lookups) {
      root_.placements[view] = lookup.table->space().index().rank(lookup.placement(start));
      root_.distances[view++] = lookup.distance(start);
    }
  }

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] static int f_value(const Node& node) { return node.depth + node.estimate; }
  [[nodiscard]] static std::uint32_t depth(const Node& node) { return node.depth; }

  /// An estimate of 0 says that the blank is home, but not that the tiles are.
  [[nodiscard]] bool is_goal(const Node& node) const {
    if (node.estimate > 0) return false;
    for (int index = 0; const TileClass& tile_class : heuristic_.puzzle.classes) {
      for (const Cell home : tile_class.homes) {
        if (class_of(node.tile_in(home)) != index) return false;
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

  void branch(std::span<const Node> parents, std::vector<Node>& children, Counters& counters) const {
    for (const Node& parent : parents) {
      if (parent.depth > max_length(heuristic_.puzzle.metric)) ida::throw_invalid_work_unit();
    }
    const std::size_t first = children.size();
    children.resize(first + (max_children_ * parents.size()));
    children.resize(first + expand(parents, INT32_MAX, &children[first], counters));
  }

  void search(ida::Worker<Kernel>& worker) const {
    constexpr std::size_t kChildrenPerBatch = 256;
    const int bound = worker.bound();
    worker.record_cutoff(bound + (heuristic_.manhattan.fixes_parity() ? 2 : 1));
    std::vector<Node> parents;
    const auto admit = [](const Node& unit, ida::NodeStack<Node>& stack) { *stack.extend(1) = unit; };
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
    ida::search_in_batches(worker, kChildrenPerBatch / max_children_, admit, expand_batch);
  }

 private:
  [[nodiscard]] std::uint8_t class_of(std::uint8_t tile) const {
    return tile == Node::kNone ? Node::kNone : heuristic_.tile_infos[tile].tile_class;
  }

  // Directions are numbered as in tiles::Direction: up, left, right and down.
  static constexpr int opposite(int direction) { return 3 - direction; }
  static constexpr bool is_horizontal(int direction) { return direction == 1 || direction == 2; }

  /// Whether the move undoes the last move, or is a second multi-tile move along the same axis.
  [[nodiscard]] bool merges_with_last(const Node& node, int direction) const {
    const int last = node.directions[0];
    return direction == opposite(last) || (direction == last && !is_stm_);
  }

  /// Among tiles that are alike, many paths of the blank give the same state. A turn back beside its
  /// own path is never shortest. Of the two ways round a square of such tiles, only the way that
  /// starts with the vertical step is kept.
  [[nodiscard]] bool is_duplicate(const Node& node, int direction, std::uint8_t tile) const {
    const int last = node.directions[0];
    if (node.run == 0 || direction == last || class_of(tile) != node.last_class) return false;
    if (node.run == 2 && direction == opposite(node.directions[1])) return true;
    if (keeps_ties_ || !is_horizontal(last)) return false;
    const Cell corner = neighbours_[neighbours_[node.blank][opposite(last)]][direction];
    return corner != kNoCell && class_of(node.tile_in(corner)) == node.last_class;
  }

  /// Slides the tile in the cell `from` into the blank, and returns the views that have the tile.
  unsigned slide(Node& node, std::uint8_t tile, int from) const {
    const int to = std::exchange(node.blank, from);
    if (tile == Node::kNone) return 0;
    const Heuristic::TileInfo info = heuristic_.tile_infos[tile];
    heuristic_.manhattan.slide(node.steps, info.tile_class,
                               {&node.cells[info.first_of_class], info.class_size}, from, to);
    node.cells[tile] = to;
    return info.views;
  }

  /// Ranks the placements of the views that have changed, and prefetches their entries.
  void rank_views(Node& child, unsigned views) const {
    for (; views != 0; views &= views - 1) {
      const int view = std::countr_zero(views);
      const Heuristic::Lookup& lookup = heuristic_.lookups[view];
      child.placements[view] = lookup.table->space().index().rank(lookup.placement(child.cells));
      lookup.table->prefetch(lookup.entry(child.placements[view], child.blank));
    }
  }

  /// Writes the children of a single-tile move, which still have their parent's distances.
  Node* add_step(const Node& parent, int direction, Node* child) const {
    const int from = neighbours_[parent.blank][direction];
    const std::uint8_t tile = parent.tile_in(from);
    if (is_duplicate(parent, direction, tile)) return child;
    *child = parent;
    rank_views(*child, slide(*child, tile, from));
    child->last_class = class_of(tile);
    child->run = parent.run > 0 && child->last_class == parent.last_class ? 2 : 1;
    child->directions = {static_cast<std::uint8_t>(direction), parent.directions[0]};
    child->path[parent.depth / 4] |= direction << (2 * (parent.depth % 4));
    ++child->depth;
    return child + 1;
  }

  /// The same for the multi-tile moves in one direction. Each is one step longer than the last.
  Node* add_slides(const Node& parent, int direction, Node* child) const {
    const Node* shorter = &parent;
    for (int from = 0; (from = neighbours_[shorter->blank][direction]) != kNoCell; shorter = child++) {
      *child = *shorter;
      rank_views(*child, slide(*child, child->tile_in(from), from));
      child->directions[0] = direction;
      child->path[parent.depth] = from;
      child->depth = parent.depth + 1;
    }
    return child;
  }

  void evaluate(Node& child) const {
    int moves = heuristic_.manhattan.moves(child.steps, child.blank);
    for (std::size_t view = 0; const Heuristic::Lookup& lookup : heuristic_.lookups) {
      const std::uint64_t entry = lookup.entry(child.placements[view], child.blank);
      const int distance = lookup.table->distance(entry, child.distances[view]);
      child.distances[view++] = distance;
      moves = std::max(moves, distance);
    }
    child.estimate = heuristic_.manhattan.with_parity(moves, child.blank);
  }

  /// Writes the children that are within the bound, and returns their number. All the children are
  /// made before any is evaluated, so that their cache misses overlap.
  std::size_t expand(std::span<const Node> parents, int bound, Node* children,
                     Counters& counters) const {
    Node* end = children;
    for (const Node& parent : parents) {
      for (int direction = 0; direction < 4; ++direction) {
        if (neighbours_[parent.blank][direction] == kNoCell || merges_with_last(parent, direction)) {
          continue;
        }
        end = is_stm_ ? add_step(parent, direction, end) : add_slides(parent, direction, end);
      }
    }
    counters.expanded += parents.size();
    counters.generated += end - children;
    counters.lookups += (end - children) * heuristic_.lookups.size();
    std::size_t kept = 0;
    for (Node& child : std::span(children, end)) {
      evaluate(child);
      if (f_value(child) <= bound) children[kept++] = child;
    }
    return kept;
  }

  const Heuristic& heuristic_;
  std::span<const std::array<Cell, 4>> neighbours_;
  bool is_stm_;
  bool keeps_ties_;
  std::size_t max_children_;
  Node root_{};
};

/// Calls `use` with a kernel whose nodes are large enough for the puzzle.
auto with_kernel(const Heuristic& heuristic, const State& start, bool keeps_ties, auto use) {
  constexpr int kFewTiles = 16;
  if (heuristic.puzzle.tiles() <= kFewTiles) return use(Kernel<kFewTiles>(heuristic, start, keeps_ties));
  return use(Kernel<kMaxSearchedCells + 1>(heuristic, start, keeps_ties));
}

}  // namespace loyd::partial
