// Internal. The builder's *blocks*, each of which has one bit for every order of one shape.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pdb/stm/order.hpp"

namespace loyd::pdb {

/// A block is an array of groups. A group has the bits of 5! = 120 consecutive orders, which differ
/// only in positions 0 to 4, so it fits in one vector lane. Its other bits are 0.
using Group = std::uint64_t __attribute__((vector_size(16)));
inline constexpr int kGroupPositions = 5;
inline constexpr std::uint32_t kGroupOrders = kFactorial[kGroupPositions];

/// The number of groups in a block of `count` tiles.
[[nodiscard]] constexpr std::size_t block_groups(int count) {
  return (kFactorial[count] + kGroupOrders - 1) / kGroupOrders;
}

/// A move between two blocks, each of which is in its own array.
struct Edge {
  static constexpr std::uint32_t kMaxSources = 1U << 25;
  static constexpr std::uint32_t kMaxTargets = 1U << 7;

  std::uint32_t target : 7;
  std::uint32_t source : 25;
};
static_assert(sizeof(Edge) == 4);

}  // namespace loyd::pdb
