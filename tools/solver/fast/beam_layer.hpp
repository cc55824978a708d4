// Internal. The nodes of the tile beam search at one depth, and the index of their parents.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/base/memory_budget.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::learned {

/// The byte offsets of a node's parts. A node holds the sums of the hidden units if the model has
/// any, then the board, each cell's displacement, and the Manhattan distance. That makes 128 bytes
/// for a 5x5 board, and 192 for a 7x7 board.
struct NodeShape {
  static constexpr std::size_t kChunk = 32;

  std::size_t board;
  std::size_t displacements;
  std::size_t distance;
  std::size_t bytes;

  explicit NodeShape(const Model& model)
      : board(model.has_hidden_layer() ? sizeof(HiddenUnits) : 0),
        displacements(board + model.puzzle.size.cells()),
        distance(displacements + model.puzzle.size.cells()),
        bytes((distance + sizeof(std::uint16_t) + kChunk - 1) / kChunk * kChunk) {}

  [[nodiscard]] int distance_of(const std::uint8_t* node) const {
    std::uint16_t value = 0;
    std::memcpy(&value, node + distance, sizeof(value));
    return value;
  }
  void set_distance(std::uint8_t* node, std::uint16_t value) const {
    std::memcpy(node + distance, &value, sizeof(value));
  }
};

/// Holds the nodes, and for each node the rank of its child in each direction.
class BeamLayer {
 public:
  BeamLayer() = default;
  /// Throws Fault::limit.
  BeamLayer(NodeShape shape, std::size_t capacity, MemoryBudget& budget)
      : capacity_(capacity),
        node_bytes_(shape.bytes),
        node_block_((capacity * shape.bytes) + Crossing::kPart, budget),
        rank_block_(((capacity * tiles::kDirections.size()) + kOverread) * sizeof(Rank), budget),
        nodes_(node_block_.as<std::uint8_t>()),
        ranks_(rank_block_.as<Rank>()) {}

  [[nodiscard]] static std::size_t bytes_per_node(NodeShape shape) {
    return shape.bytes + (tiles::kDirections.size() * sizeof(Rank));
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint8_t* node(std::size_t i) const { return nodes_ + (i * node_bytes_); }
  [[nodiscard]] Rank* ranks(tiles::Direction direction) const {
    return ranks_ + (static_cast<int>(direction) * capacity_);
  }

 private:
  // Vector code reads past the last rank and the last board.
  static constexpr std::size_t kOverread = 3;

  std::size_t capacity_ = 0;
  std::size_t node_bytes_ = 0;
  MemoryBlock node_block_;
  MemoryBlock rank_block_;
  std::uint8_t* nodes_ = nullptr;
  Rank* ranks_ = nullptr;
};

/// A layer's nodes are sorted by the blank's cell. A ChildGroup holds the children that the nodes
/// with one blank cell have by one direction of the blank. The children keep their parents' order,
/// so one bit for each parent records which children were kept.
struct ChildGroup {
  std::uint32_t first_parent = 0;
  std::uint32_t parents = 0;
  std::uint32_t first_word = 0;  ///< The first word of the group's bits in ParentIndex::kept.
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;
  std::uint8_t blank = 0;   ///< The blank's cell in the parents.
  std::uint8_t target = 0;  ///< The blank's cell in the children.
  tiles::Direction direction = tiles::Direction::up;

  [[nodiscard]] std::uint32_t words() const { return (parents + 63) / 64; }
};

/// Maps each node of one layer to its parent in the layer before, in under four bits per node.
struct ParentIndex {
  std::vector<ChildGroup> child_groups;  ///< In the order of their children.
  std::vector<std::uint64_t> kept;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + (child_groups.capacity() * sizeof(ChildGroup)) +
           (kept.capacity() * sizeof(std::uint64_t));
  }

  [[nodiscard]] const ChildGroup& child_group_of(std::uint32_t child) const {
    assert(child < child_groups.back().first_child + child_groups.back().children);
    const ChildGroup* child_group = child_groups.data();
    while (child >= child_group->first_child + child_group->children) ++child_group;
    return *child_group;
  }

  [[nodiscard]] std::uint32_t parent_of(std::uint32_t child) const {
    const ChildGroup& child_group = child_group_of(child);
    int earlier_siblings = child - child_group.first_child;
    std::uint32_t word = 0;
    for (; earlier_siblings >= std::popcount(kept[child_group.first_word + word]); ++word) {
      earlier_siblings -= std::popcount(kept[child_group.first_word + word]);
    }
    std::uint64_t bits = kept[child_group.first_word + word];
    for (; earlier_siblings > 0; --earlier_siblings) bits &= bits - 1;
    return child_group.first_parent + (word * 64) + std::countr_zero(bits);
  }
};

/// Returns the blank's cell after each move on the path to `node`, which is in the last layer.
[[nodiscard]] inline tiles::BlankPath blank_path_to(std::span<const ParentIndex> parent_indexes,
                                                    std::uint32_t node) {
  tiles::BlankPath cells(parent_indexes.size());
  for (std::size_t depth = parent_indexes.size(); depth-- > 0;) {
    cells[depth] = parent_indexes[depth].child_group_of(node).target;
    node = parent_indexes[depth].parent_of(node);
  }
  return cells;
}

}  // namespace loyd::learned
