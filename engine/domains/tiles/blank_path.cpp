#include "engine/domains/tiles/blank_path.hpp"

#include <algorithm>
#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd {
namespace {

/// Calls `on_move(move)` before each move, and `on_tile(tile)` for each tile that it slides.
template <class OnMove, class OnTile>
void walk_trail(const Puzzle& puzzle, Homes& board, std::span<const std::uint16_t> trail,
                OnMove on_move, OnTile on_tile) {
  auto blank =
      static_cast<std::uint16_t>(std::ranges::find(board, puzzle.blank_home) - board.begin());
  for (const std::uint16_t cell : trail) {
    on_move(TileMove{board[cell], cell, blank});
    for (const int step = step_towards(puzzle.size, blank, cell); blank != cell; blank += step) {
      on_tile(board[blank + step]);
      std::swap(board[blank], board[blank + step]);
    }
  }
}

}  // namespace

Trail trail_of(std::span<const TileMove> path) {
  Trail trail(path.size());
  std::ranges::transform(path, trail.begin(), &TileMove::from);
  return trail;
}

std::vector<TileMove> follow(const Puzzle& puzzle, Homes& board,
                             std::span<const std::uint16_t> trail) {
  std::vector<TileMove> path;
  walk_trail(puzzle, board, trail, [&](TileMove move) { path.push_back(move); }, [](int) {});
  return path;
}

Result<TileMove, int> with_tile_moves(const Puzzle& puzzle, Homes board,
                                      Result<std::uint16_t, int> result) {
  return {.status = result.status,
          .path = follow(puzzle, board, result.path),
          .cost = result.cost,
          .lower_bound = result.lower_bound,
          .counters = result.counters,
          .iterations = std::move(result.iterations)};
}

std::vector<std::uint16_t> tiles_moved(const Puzzle& puzzle, Homes board, const Trail& trail) {
  std::vector<std::uint16_t> tiles;
  walk_trail(puzzle, board, trail, [](TileMove) {}, [&](int tile) { tiles.push_back(tile); });
  return tiles;
}

}  // namespace loyd
