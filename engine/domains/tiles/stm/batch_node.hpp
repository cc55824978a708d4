// Internal. The node type and the heuristic interface of the batched single-tile kernel.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/cell_of_tile.hpp"

namespace loyd::tiles {

/// The most nodes that one call of `evaluate_and_prune` is given.
inline constexpr std::size_t kMaxBatch = 512;

template <int Lanes, class Value>
struct alignas(16) BatchNode {
  /// A node stores this many moves. A second search finds the rest of a longer path.
  static constexpr unsigned kStoredMoves = 64;

  CellOfTile<Lanes> places;
  Value value;
  std::uint32_t state;  ///< The state of the pruning automaton.
  std::uint32_t slot;
  std::uint16_t depth;
  std::uint8_t tile;  ///< The tile that moved last.
  /// The blank's directions, in two bits each. Moves past kStoredMoves are written to the spare
  /// last byte.
  std::array<std::uint8_t, (kStoredMoves / 4) + 1> moves;

  [[nodiscard]] unsigned direction(std::size_t move) const {
    return (moves[move / 4] >> (2 * (move % 4))) & 3;
  }
};

/// A heuristic for the single-tile metric that updates many nodes at once, so that its cache misses
/// overlap. It must be consistent, be 0 only at the goal, and change by exactly 1 with each move.
///
/// - `set_bound(value, budget)` sets the greatest estimate that the node may have. Each move then
///   lowers this budget by 1. The budget must be at least the estimate, and have the same parity.
/// - `evaluate_and_prune(nodes, kept, counters)` takes children that still carry their parents'
///   values. It updates the children that are within their budget, writes their indexes to `kept`
///   in order, and returns their number.
template <class H>
concept BatchHeuristic =
    requires(const H& heuristic, const CellOfTile<H::kLanes>& places, H::Value& value,
             std::span<BatchNode<H::kLanes, typename H::Value>> nodes, std::uint16_t* kept,
             Counters& counters) {
      { heuristic.evaluate(places) } -> std::same_as<typename H::Value>;
      { heuristic.estimate(value) } -> std::same_as<int>;
      heuristic.set_bound(value, 0);
      { heuristic.evaluate_and_prune(nodes, kept, counters) } -> std::same_as<std::size_t>;
    };

}  // namespace loyd::tiles
