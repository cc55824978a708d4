// Multi-tile searches made in memory.
#pragma once

#include <memory>
#include <vector>

#include "engine/domains/tiles/blank_path.hpp"
#include "heuristics/pdb/presets.hpp"
#include "tests/support/tables.hpp"
#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd::test {

/// The tiles in order, with the blank put in at `home`.
inline Board goal_with_blank_at(Size size, int home) {
  std::vector<Tile> tiles(size.cells());
  for (int cell = 0; cell < size.cells(); ++cell) {
    tiles[cell] = cell == home ? 0 : cell + (cell < home ? 1 : 0);
  }
  return {size, tiles};
}

/// With `coarse`, the tables have at most three kinds, so the search has work to do.
inline solver::MtmTables mtm_search_for(const tiles::Puzzle& puzzle, bool coarse,
                                        Isa isa = best_isa()) {
  pdb::MtmPdbList tables;
  for (pdb::MtmPattern pattern : pdb::mtm_patterns(pdb::Preset::standard, puzzle)) {
    for (char& kind : pattern.kinds) kind = coarse ? "aabbeeee"[kind - 'a'] : kind;
    tables.push_back(std::make_shared<const pdb::MtmPdb>(pdb::build_mtm_pdb(pattern)));
  }
  const int depth = tiles::Automaton::depth_for(puzzle.size, 1e5, Metric::mtm);
  return {puzzle, tables,
          std::make_shared<const tiles::Automaton>(
              tiles::Automaton::build(puzzle.size, depth, {}, Metric::mtm)),
          isa};
}

inline std::vector<Tile> tiles_of(const tiles::BlankPath& blank_path,
                                  const tiles::TileAtCell& board,
                                  const tiles::Relabelling& labels) {
  std::vector<Tile> tiles = tiles::tiles_moved(labels.puzzle(), board, blank_path);
  for (Tile& tile : tiles) tile = labels.tile_of(tile);
  return tiles;
}

}  // namespace loyd::test
