// Internal. Turns the search from a board to the goal into the search from the goal to the board.
//
// Every move can be undone, so the two problems have the same solutions in opposite order. The
// reversed problem names each tile by its cell on the board, so its blank has another home.
#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

/// The puzzle whose goal is `board`.
[[nodiscard]] inline Puzzle reversed(Puzzle puzzle, const TileAtCell& board) {
  puzzle.blank_home = puzzle.blank_cell(board);
  return puzzle;
}

/// The start of the reversed problem, which is the inverse permutation.
[[nodiscard]] inline TileAtCell reversed(const TileAtCell& board) {
  TileAtCell inverse(board.size());
  for (std::size_t cell = 0; cell < board.size(); ++cell) inverse[board[cell]] = cell;
  return inverse;
}

/// Reverses a path whose blank starts in the cell `start`.
[[nodiscard]] inline BlankPath reversed(BlankPath blank_path, int start) {
  if (blank_path.empty()) return blank_path;
  blank_path.pop_back();
  std::ranges::reverse(blank_path);
  blank_path.push_back(start);
  return blank_path;
}

}  // namespace loyd::tiles
