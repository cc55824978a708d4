// Internal. The node type and the heuristic interface of the batched single-tile kernel.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "engine/domains/tiles/puzzle.hpp"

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

  /// Slides the tile in cell `from` into the cell of the tile `blank`, and returns the tile.
  unsigned slide(unsigned from, int blank) {
    const unsigned tile = std::ranges::find(cell, from) - cell.begin();
    std::swap(cell[tile], cell[blank]);
    return tile;
  }
};

/// The most moves in one batch.
inline constexpr std::size_t kMaxBatch = 512;

/// The moves that the automaton allows from a batch of nodes.
struct MoveList {
  std::array<Automaton::Edge, kMaxBatch> edges;
  std::array<std::uint16_t, kMaxBatch> parents;  ///< Indexes into the batch.
  std::size_t size = 0;
};

template <int Lanes, class Value>
struct alignas(32) BatchNode {
  /// A node stores this many moves. A second search finds the rest of a longer path.
  static constexpr unsigned kStoredMoves = 64;

  CellOfTile<Lanes> board;
  Value value;
  std::uint32_t state;  ///< The state of the pruning automaton.
  std::uint32_t slot;   ///< The frontier node from which this node descends.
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
/// - `evaluate_and_prune(parents, moves, children, kept, counters)` finds the moves that stay
///   within their parents' budgets, and returns their number. For each of them, in order, it writes
///   the move's index to `kept`. It also writes a copy of the parent to `children`, with the board,
///   the value and the tile of the child. Both arrays must have room for all the moves.
template <class H>
concept BatchHeuristic = requires(const H& heuristic, const CellOfTile<H::kLanes>& board,
                                  H::Value& value, BatchNode<H::kLanes, typename H::Value>* nodes,
                                  const MoveList& moves, std::uint16_t* kept, Counters& counters) {
  { heuristic.evaluate(board) } -> std::same_as<typename H::Value>;
  { heuristic.estimate(value) } -> std::same_as<int>;
  heuristic.set_bound(value, 0);
  {
    heuristic.evaluate_and_prune(nodes, moves, nodes, kept, counters)
  } -> std::same_as<std::size_t>;
};

}  // namespace loyd::tiles
