// Internal. The node type and the heuristic interface of the batched single-tile kernel.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/puzzle.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace loyd::tiles {

/// Holds each tile's cell in one byte, so that a single byte shuffle extracts a pattern. `Lanes` is
/// 16 or 32, and a lane past the end of the board holds its own index.
template <int Lanes>
struct CellOfTile {
  std::array<std::uint8_t, Lanes> cell;

  static CellOfTile of(const TileAtCell& tile_at) {
    assert(tile_at.size() <= Lanes);
    CellOfTile board{};
    for (std::size_t i = 0; i < Lanes; ++i) board.cell[i < tile_at.size() ? tile_at[i] : i] = i;
    return board;
  }

  [[nodiscard]] unsigned tile_in_portable(unsigned wanted) const {
    return std::ranges::find(cell, wanted) - cell.begin();
  }

  [[nodiscard]] unsigned tile_in(unsigned wanted) const {
#if defined(__SSE2__)  // Part of every x86-64 processor.
    const __m128i key = _mm_set1_epi32(static_cast<int>(wanted * 0x01010101U));
    unsigned found = 0;
    for (int first = 0; first < Lanes; first += 16) {
      const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&cell[first]));
      found |= static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(part, key))) << first;
    }
    assert(found != 0);
    return __builtin_ctz(found);
#else
    return tile_in_portable(wanted);
#endif
  }
};

/// The most nodes that one call of `evaluate_and_prune` is given.
inline constexpr std::size_t kMaxBatch = 512;

template <int Lanes, class Value>
struct alignas(16) BatchNode {
  /// A node stores this many moves. A second search finds the rest of a longer path.
  static constexpr unsigned kStoredMoves = 64;

  CellOfTile<Lanes> board;
  Value value;
  std::uint32_t state;  ///< The state of the pruning automaton.
  std::uint32_t slot;
  std::uint16_t depth;
  std::uint8_t tile;  ///< The tile that moved last.
  /// The blank's directions, in two bits each. Moves past kStoredMoves are written to the spare
  /// last byte.
  std::array<std::uint8_t, (kStoredMoves / 4) + 1> moves;

  [[nodiscard]] unsigned direction(std::size_t move) const {
    assert(move < kStoredMoves);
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
    requires(const H& heuristic, const CellOfTile<H::kLanes>& board, H::Value& value,
             std::span<BatchNode<H::kLanes, typename H::Value>> nodes, std::uint16_t* kept,
             Counters& counters) {
      { heuristic.evaluate(board) } -> std::same_as<typename H::Value>;
      { heuristic.estimate(value) } -> std::same_as<int>;
      heuristic.set_bound(value, 0);
      { heuristic.evaluate_and_prune(nodes, kept, counters) } -> std::same_as<std::size_t>;
    };

}  // namespace loyd::tiles
