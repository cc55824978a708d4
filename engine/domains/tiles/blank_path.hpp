// Internal. Solutions as the cells that the blank visits, in either metric.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd {

/// The blank's cell after each move. Solutions are ordered as their trails are, which depends on
/// nothing but the board.
using Trail = std::vector<std::uint16_t>;

[[nodiscard]] Trail trail_of(std::span<const TileMove> path);

/// Makes the moves of `trail` on `board`, and returns them in the puzzle's metric.
std::vector<TileMove> follow(const Puzzle& puzzle, Homes& board,
                             std::span<const std::uint16_t> trail);

/// Converts the result of a search from `board` whose path is a trail.
[[nodiscard]] Result<TileMove, int> with_tile_moves(const Puzzle& puzzle, Homes board,
                                                    Result<std::uint16_t, int> result);

/// The tile that slides at each single-tile step of `trail`.
[[nodiscard]] std::vector<std::uint16_t> tiles_moved(const Puzzle& puzzle, Homes board,
                                                     const Trail& trail);

}  // namespace loyd
