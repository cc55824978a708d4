#include "tools/solver/board_moves.hpp"

#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::solver {

std::vector<MovedTiles> legal_moves(const Board& board, Metric metric) {
  std::vector<MovedTiles> slides;
  for (const tiles::Direction way : tiles::kDirections) {
    MovedTiles slide;
    for (int cell = board.blank(); tiles::can_step(board.size(), cell, way);) {
      cell += tiles::offset(board.size(), way);
      slide.push_back(board.tiles()[cell]);
      slides.push_back(slide);
      if (metric == Metric::stm) break;
    }
  }
  return slides;
}

std::vector<MovedTiles> group_into_moves(Board board, std::span<const Tile> tiles, Metric metric) {
  std::vector<MovedTiles> slides;
  int last = 0;
  for (const Tile tile : tiles) {
    const int before = board.blank();
    board.slide(tile);
    const int step = board.blank() - before;
    if (std::exchange(last, step) != step || metric == Metric::stm) slides.emplace_back();
    slides.back().push_back(tile);
  }
  return slides;
}

Board after(Board board, std::span<const Tile> tiles) {
  for (const Tile tile : tiles) board.slide(tile);
  return board;
}

}  // namespace loyd::solver
