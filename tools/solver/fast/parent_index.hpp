// Internal. The parent of every node of the tile beam search, stored in under four bits per node.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::learned {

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

/// Maps each node of one layer to its parent in the layer before.
struct ParentIndex {
  std::vector<ChildGroup> child_groups;  ///< In the order of their children.
  std::vector<std::uint64_t> kept;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + (child_groups.capacity() * sizeof(ChildGroup)) +
           (kept.capacity() * sizeof(std::uint64_t));
  }

  [[nodiscard]] const ChildGroup& child_group_of(std::uint32_t child) const {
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
[[nodiscard]] inline std::vector<int> blank_route(std::span<const ParentIndex> parent_indexes,
                                                  std::uint32_t node) {
  std::vector<int> cells(parent_indexes.size());
  for (std::size_t depth = parent_indexes.size(); depth-- > 0;) {
    cells[depth] = parent_indexes[depth].child_group_of(node).target;
    node = parent_indexes[depth].parent_of(node);
  }
  return cells;
}

}  // namespace loyd::learned
