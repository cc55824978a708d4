#include "engine/domains/tiles/blank_path.hpp"

#include <algorithm>
#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::tiles {

BlankPath blank_path_of(std::span<const TileMove> path) {
  BlankPath blank_path(path.size());
  std::ranges::transform(path, blank_path.begin(), &TileMove::from);
  return blank_path;
}

std::vector<TileMove> follow(const Puzzle& puzzle, TileAtCell& board,
                             std::span<const std::uint16_t> blank_path) {
  std::vector<TileMove> path;
  auto blank = static_cast<std::uint16_t>(puzzle.blank_cell(board));
  for (const std::uint16_t cell : blank_path) {
    path.push_back({board[cell], cell, blank});
    for (const int step = step_towards(puzzle.size, blank, cell); blank != cell; blank += step) {
      std::swap(board[blank], board[blank + step]);
    }
  }
  return path;
}

Result<TileMove, int> with_tile_moves(const Puzzle& puzzle, TileAtCell board,
                                      Result<std::uint16_t, int> result) {
  return {.status = result.status,
          .path = follow(puzzle, board, result.path),
          .cost = result.cost,
          .lower_bound = result.lower_bound,
          .counters = result.counters,
          .iterations = std::move(result.iterations)};
}

std::vector<std::uint16_t> tiles_moved(const Puzzle& puzzle, TileAtCell board,
                                       const BlankPath& blank_path) {
  std::vector<std::uint16_t> tiles;
  int blank = puzzle.blank_cell(board);
  for (const std::uint16_t cell : blank_path) {
    for (const int step = step_towards(puzzle.size, blank, cell); blank != cell; blank += step) {
      tiles.push_back(board[blank] = board[blank + step]);
    }
  }
  return tiles;
}

}  // namespace loyd::tiles
