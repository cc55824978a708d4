// Internal. What the batched search and a heuristic that serves it agree on.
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
  /// A node remembers this many moves. The rest of a longer path is found by a second search.
  static constexpr unsigned kStoredMoves = 64;

  CellOfTile<Lanes> places;
  Value value;
  std::uint32_t state;  ///< Of the automaton.
  std::uint32_t slot;
  std::uint16_t depth;
  std::uint8_t tile;  ///< The one that moved last.
  /// The blank's directions, two bits each. Later moves land in the spare last byte.
  std::array<std::uint8_t, (kStoredMoves / 4) + 1> moves;

  [[nodiscard]] unsigned direction(std::size_t move) const {
    return (moves[move / 4] >> (2 * (move % 4))) & 3;
  }
};

/// A heuristic for single-tile moves that updates many nodes at once, so that its memory reads
/// overlap. It is consistent, is 0 only at the goal, and changes by exactly 1 with each move.
///
///  - `set_bound(value, budget)` sets the greatest estimate that the node may have. Each move then
///    lowers the budget by 1. It is at least the estimate, and has the same parity.
///  - `evaluate_and_prune(nodes, kept, counters)` is given children that still carry their parents'
///  values. It
///    brings those within budget up to date, lists their indexes in order, and returns how many.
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
