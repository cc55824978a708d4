// Plain, slow ways to get right answers. They share no search code with the engine.
#pragma once

#include <map>
#include <random>
#include <span>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd::test {

using Tiles = std::vector<Tile>;

/// The cells next to `cell`.
std::vector<int> cells_around(Size size, int cell);

/// Every board that is at most `depth` single-tile moves from `goal`, with its distance.
std::map<Tiles, int> distances_from(const Board& goal, int depth = 1000);

/// The optimal length, by recursive IDA* with Manhattan distance computed afresh for each node.
int plain_length(const Board& board, const Board& goal);

/// The end of a walk from `goal` that never takes a move straight back.
Board random_walk(const Board& goal, int moves, std::mt19937& random);

/// Whether sliding `tiles` in turn is legal, and ends at `goal`.
bool leads_to(const Board& board, std::span<const Tile> tiles, const Board& goal);

}  // namespace loyd::test
