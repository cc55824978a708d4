// Boards as the engine holds them, and blank paths checked on the plain Board.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/relabelling.hpp"

namespace loyd::test {

/// Any arrangement of the tiles.
inline Board any_arrangement(Size size, std::mt19937& random) {
  std::vector<Tile> tiles(size.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  std::ranges::shuffle(tiles, random);
  return {size, tiles};
}

/// Any arrangement that can reach `goal`.
inline Board any_solvable(const Board& goal, std::mt19937& random) {
  Board board = any_arrangement(goal.size(), random);
  while (!board.can_reach(goal)) board = any_arrangement(goal.size(), random);
  return board;
}

/// Whether the blank can visit the cells of `blank_path` in turn, and that ends at `goal`.
inline bool blank_path_leads_to(Board board, const tiles::BlankPath& blank_path,
                                const Board& goal) {
  return std::ranges::all_of(blank_path,
                             [&](int cell) { return board.slide(board.tiles()[cell]); }) &&
         board == goal;
}

}  // namespace loyd::test
