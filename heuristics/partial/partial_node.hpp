// Internal. The node of the searches for a partial goal.
#pragma once

#include <array>
#include <cstdint>

#include "heuristics/partial/partial_heuristic.hpp"
#include "heuristics/partial/partial_search.hpp"
#include "heuristics/partial/run_pruning.hpp"

namespace loyd::partial {

/// `Capacity` is at least the number of tiles that belong to a class.
template <int Capacity>
struct Node {
  Heuristic::Placements placements;
  Heuristic::Distances distances;
  /// The cell of each tile. The lanes that no tile uses have kNoTile, which is no cell either.
  std::array<std::uint8_t, Capacity> cells;
  RunPruning::Run run;
  RunPruning::CellSet occupied;  ///< The cells of those tiles.
  Manhattan::Steps steps;
  std::uint32_t slot;
  std::uint16_t estimate;
  std::uint8_t blank;
  std::uint8_t depth;
  std::uint8_t directions;  ///< One bit for each Direction in which the blank is to go next.
  /// A single-tile move is the blank's direction, in two bits. A multi-tile move is its new cell.
  std::array<std::uint8_t, kPathBytes> path;
};

/// The tile in a cell, or else kNoTile. The loop has no branch, so that it becomes vector code.
template <std::size_t Capacity>
[[nodiscard]] std::uint8_t tile_in(const std::array<std::uint8_t, Capacity>& cells,
                                   std::uint8_t cell) {
  std::uint8_t found = kNoTile;
  for (std::size_t tile = 0; tile < Capacity; ++tile) {
    found &= cells[tile] == cell ? static_cast<std::uint8_t>(tile) : kNoTile;
  }
  return found;
}

}  // namespace loyd::partial
