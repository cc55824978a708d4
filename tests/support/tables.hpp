// Catalogues and searches made in memory.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "heuristics/pdb/catalogue_text.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"
#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd::test {

inline Board blank_first(Size size) { return Goal(Goal::Standard::blank_first).board(size); }

inline pdb::Catalogue catalogue_of(const tiles::Relabelling& labels,
                                   const std::vector<std::string_view>& lines) {
  pdb::Catalogue catalogue{.puzzle = labels.puzzle(), .partitions = {}};
  for (const auto line : lines) catalogue.partitions.push_back(pdb::parse_partition(line, labels));
  return catalogue;
}

inline pdb::PdbSource memory_tables() {
  return [cache = std::make_shared<pdb::TableCache>("")](const pdb::Pattern& pattern) {
    return cache->borrow(pdb::table_recipe(pattern), {});
  };
}

inline solver::StmTables search_with(const pdb::Catalogue& catalogue, int depth,
                                     Isa isa = best_isa()) {
  return {catalogue, memory_tables(),
          std::make_shared<const tiles::Automaton>(
              tiles::Automaton::build(catalogue.puzzle.size, depth)),
          isa};
}

inline std::vector<Tile> tiles_of(const std::vector<tiles::TileMove>& path,
                                  const tiles::Relabelling& labels) {
  std::vector<Tile> tiles;
  tiles.reserve(path.size());
  for (const tiles::TileMove& move : path) tiles.push_back(labels.tile_of(move.tile));
  return tiles;
}

}  // namespace loyd::test
