#include "engine/domains/tiles/blank_path.hpp"

#include <algorithm>
#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::tiles {
namespace {

/// Calls `on_move(move)` before each move, and `on_tile(tile)` for each tile that it slides.
template <class OnMove, class OnTile>
void walk_blank_path(const Puzzle& puzzle, TileAtCell& board,
                     std::span<const std::uint16_t> blank_path, OnMove on_move, OnTile on_tile) {
  auto blank =
      static_cast<std::uint16_t>(std::ranges::find(board, puzzle.blank_home) - board.begin());
  for (const std::uint16_t cell : blank_path) {
    on_move(TileMove{board[cell], cell, blank});
    for (const int step = step_towards(puzzle.size, blank, cell); blank != cell; blank += step) {
      on_tile(board[blank + step]);
      std::swap(board[blank], board[blank + step]);
    }
  }
}

}  // namespace

BlankPath blank_path_of(std::span<const TileMove> path) {
  BlankPath blank_path(path.size());
  std::ranges::transform(path, blank_path.begin(), &TileMove::from);
  return blank_path;
}

std::vector<TileMove> follow(const Puzzle& puzzle, TileAtCell& board,
                             std::span<const std::uint16_t> blank_path) {
  std::vector<TileMove> path;
  walk_blank_path(
      puzzle, board, blank_path, [&](TileMove move) { path.push_back(move); }, [](int) {});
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
  walk_blank_path(
      puzzle, board, blank_path, [](TileMove) {}, [&](int tile) { tiles.push_back(tile); });
  return tiles;
}

}  // namespace loyd::tiles
