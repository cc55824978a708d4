// Internal. Where every node of the tile beam came from, in under four bits a node.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::learned {

/// The nodes of a layer that have the blank in one cell lie together, in a *group*. The children
/// that a group has by one step of the blank are a *brood*. They keep their parents' order, so one
/// bit for each parent says which of them were kept.
struct ChildGroup {
  std::uint32_t first_parent = 0;
  std::uint32_t parents = 0;
  std::uint32_t first_word = 0;  ///< Of its bits.
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;
  std::uint8_t blank = 0;   ///< The parents'.
  std::uint8_t target = 0;  ///< The children's blank.
  tiles::Direction direction = tiles::Direction::up;

  [[nodiscard]] std::uint32_t words() const { return (parents + 63) / 64; }
};

/// How one layer came from the one before.
struct ParentIndex {
  std::vector<ChildGroup> child_groups;  ///< In their children's order.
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

/// The cells that the blank visits on its way to a node of the last layer, without the first.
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
