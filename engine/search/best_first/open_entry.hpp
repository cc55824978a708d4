// Internal. What an open list holds.
#pragma once

#include <cstdint>

#include "engine/search/containers/state_table.hpp"

namespace loyd::best_first {

/// The heuristic's value lives here, not with the state, so a closed node does not pay for it.
template <class Cost, class Value>
struct OpenEntry {
  /// The priority: the integer itself, or the bits of a double that is not negative, which sort as
  /// the number does.
  std::uint64_t rank;
  Cost h;
  NodeId id;
  [[no_unique_address]] Value value;

  /// Among equal ranks, the node that looks nearest the goal goes first, and then the newest. In
  /// the last layer of f, where most nodes are, that dives to a goal instead of sweeping the layer.
  [[nodiscard]] bool before(const OpenEntry& other) const {
    if (rank != other.rank) return rank < other.rank;
    return h != other.h ? h < other.h : id > other.id;
  }
};

}  // namespace loyd::best_first
