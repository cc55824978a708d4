// Internal. The node type and the heuristic interface of the multi-tile kernel.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// The most nodes that one call of `evaluate_and_prune` is given.
inline constexpr std::size_t kMaxMtmBatch = 512;

/// Slides alternate axes, so a node fixes the axis of its next move. It also fixes the axis of the
/// solution's last move, which strengthens the heuristic and keeps the parity of f constant along a
/// path.
struct alignas(32) MtmNode {
  static constexpr int kLookups = 8;
  /// A bound that prunes no node.
  static constexpr int kNoBound = 127;

  /// Four bits per cell, holding the tile's home XOR the blank's home. The blank is therefore 0.
  std::uint64_t board;
  /// For each PDB lookup, a lower bound on the moves after the next one. Unused values are 0.
  std::array<std::uint8_t, kLookups> values;
  std::uint32_t state;  ///< The state of the pruning automaton.
  std::uint32_t slot;
  std::uint8_t blank;
  std::uint8_t depth;
  Axis next;
  Axis last;
  /// The blank's cell after each move, four bits each. No board of 16 cells needs 60 moves.
  std::array<std::uint8_t, 36> cells;
};
static_assert(sizeof(MtmNode) == 64);

/// The effect of one slide on the board of an MtmNode.
struct Slide {
  std::uint64_t moved = 0;  ///< The bits of the tiles that move.
  int rotation = 0;

  Slide() = default;
  /// The blank moves from the cell `from` to the cell `to` of the same line.
  Slide(Size size, int from, int to) {
    const int step = step_towards(size, from, to);
    rotation = -4 * step & 63;
    for (int cell = to; cell != from; cell -= step) moved |= std::uint64_t{15} << (4 * cell);
  }

  [[nodiscard]] std::uint64_t operator()(std::uint64_t board) const {
    return (board & ~moved) | std::rotl(board & moved, rotation);
  }
};

[[nodiscard]] inline std::uint64_t pack_mtm_board(const Puzzle& puzzle, const TileAtCell& tile_at) {
  assert(tile_at.size() <= 16);
  std::uint64_t board = 0;
  for (std::size_t cell = 0; cell < tile_at.size(); ++cell) {
    board |= static_cast<std::uint64_t>(tile_at[cell] ^ puzzle.blank_home) << (4 * cell);
  }
  return board;
}

/// A heuristic whose values never overestimate, and change by exactly 1 with each move.
///
/// - `evaluate(node)` sets the node's values from scratch.
/// - `evaluate_and_prune(nodes, bound, kept, counters)` takes children that still carry their
///   parents' values. It updates the children that are within the bound, writes their indexes to
///   `kept` in order, and returns their number.
template <class H>
concept MtmBatchHeuristic =
    requires(const H& heuristic, MtmNode& node, std::uint16_t* kept, Counters& counters) {
      heuristic.evaluate(node);
      {
        heuristic.evaluate_and_prune(std::span(&node, 1), 0, kept, counters)
      } -> std::same_as<std::size_t>;
    };

}  // namespace loyd::tiles
