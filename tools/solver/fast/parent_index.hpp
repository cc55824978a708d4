// Internal. Where every node of the tile beam came from, in under four bits a node.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/direction.hpp"

namespace loyd {

/// The nodes of a layer that have the blank in one cell lie together, in a *group*. The children
/// that a group has by one step of the blank are a *brood*. They keep their parents' order, so one
/// bit for each parent says which of them were kept.
struct Brood {
  std::uint32_t first_parent = 0;
  std::uint32_t parents = 0;
  std::uint32_t first_word = 0;  ///< Of its bits.
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;
  std::uint8_t blank = 0;   ///< The parents'.
  std::uint8_t target = 0;  ///< The children's blank.
  Direction direction = Direction::up;

  [[nodiscard]] std::uint32_t words() const { return (parents + 63) / 64; }
};

/// How one layer came from the one before.
struct Generation {
  std::vector<Brood> broods;  ///< In their children's order.
  std::vector<std::uint64_t> kept;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + (broods.capacity() * sizeof(Brood)) +
           (kept.capacity() * sizeof(std::uint64_t));
  }

  [[nodiscard]] const Brood& brood_of(std::uint32_t child) const {
    const Brood* brood = broods.data();
    while (child >= brood->first_child + brood->children) ++brood;
    return *brood;
  }

  [[nodiscard]] std::uint32_t parent_of(std::uint32_t child) const {
    const Brood& brood = brood_of(child);
    int elder = child - brood.first_child;
    std::uint32_t word = 0;
    for (; elder >= std::popcount(kept[brood.first_word + word]); ++word) {
      elder -= std::popcount(kept[brood.first_word + word]);
    }
    std::uint64_t bits = kept[brood.first_word + word];
    for (; elder > 0; --elder) bits &= bits - 1;
    return brood.first_parent + (word * 64) + std::countr_zero(bits);
  }
};

/// The cells that the blank visits on its way to a node of the last layer, without the first.
[[nodiscard]] inline std::vector<int> blank_route(std::span<const Generation> generations,
                                                  std::uint32_t node) {
  std::vector<int> cells(generations.size());
  for (std::size_t depth = generations.size(); depth-- > 0;) {
    cells[depth] = generations[depth].brood_of(node).target;
    node = generations[depth].parent_of(node);
  }
  return cells;
}

}  // namespace loyd
