// Internal. Solutions as the cells that the blank visits, in either metric.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// The blank's cell after each move. Solutions are sorted by comparing their blank paths, so their
/// order depends on nothing but the board.
using BlankPath = std::vector<std::uint16_t>;

[[nodiscard]] BlankPath blank_path_of(std::span<const TileMove> path);

/// Makes the moves of `blank_path` on `board`, and returns them in the puzzle's metric.
std::vector<TileMove> follow(const Puzzle& puzzle, TileAtCell& board,
                             std::span<const std::uint16_t> blank_path);

/// Converts the result of a search from `board` whose path is a BlankPath.
[[nodiscard]] Result<TileMove, int> with_tile_moves(const Puzzle& puzzle, TileAtCell board,
                                                    Result<std::uint16_t, int> result);

/// Returns the tile that slides at each single-tile step of `blank_path`.
[[nodiscard]] std::vector<std::uint16_t> tiles_moved(const Puzzle& puzzle, TileAtCell board,
                                                     const BlankPath& blank_path);

}  // namespace loyd::tiles
