// Internal. Moves on a Board, in either metric.
#pragma once

#include <span>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd::solver {

/// One move: the tiles that slide, nearest to the blank first.
using MovedTiles = std::vector<Tile>;

/// Every move, by the way of the blank (up, left, right, down) and then by length. Seeded
/// scrambles depend on this order.
[[nodiscard]] std::vector<MovedTiles> legal_moves(const Board& board, Metric metric);

/// Groups legal single-tile steps into moves.
[[nodiscard]] std::vector<MovedTiles> group_into_moves(Board board, std::span<const Tile> tiles,
                                                       Metric metric);

/// `tiles` are legal steps from `board`.
[[nodiscard]] Board after(Board board, std::span<const Tile> tiles);

}  // namespace loyd::solver
