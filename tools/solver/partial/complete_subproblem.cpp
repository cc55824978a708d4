#include "tools/solver/partial/complete_subproblem.hpp"

#include <algorithm>
#include <utility>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd::solver {
namespace {

/// One tile may lack a home, because it must end in the one cell that is left.
bool is_complete_rectangle(const partial::Puzzle& puzzle) {
  return puzzle.region.is_rectangle() && puzzle.blank_homes.size() == 1 &&
         std::ssize(puzzle.classes) == puzzle.tiles() &&
         puzzle.tiles() >= puzzle.region.cells() - 2;
}

/// Only the tables of partial goals have sizes between the presets, or serve the larger boards.
bool ordinary_search_accepts(Size size, const SolveOptions& options) {
  if (options.metric == Metric::mtm && size.cells() > tiles::kMaxMtmCells) {
    return options.fast && !names_heuristic(options);
  }
  if (!names_heuristic(options) || !names_tables(options.heuristic.front())) return true;
  return table_preset(options.heuristic.front()) && size.cells() <= tiles::kMaxSetCells;
}

}  // namespace

std::optional<CompleteSubproblem> CompleteSubproblem::of(const Board& whole,
                                                         const partial::Instance& instance,
                                                         const SolveOptions& options) {
  const partial::Puzzle& puzzle = instance.puzzle;
  const Size size = puzzle.region.box;
  if (!is_complete_rectangle(puzzle) || !ordinary_search_accepts(size, options))
    return std::nullopt;

  // Class i is tile i + 1, and a tile without a home is the last.
  std::vector<Tile> start(size.cells(), size.cells() - 1);
  std::vector<Tile> goal = start;
  start[instance.start.back()] = goal[puzzle.blank_homes.front()] = 0;
  for (std::size_t i = 0; i < puzzle.classes.size(); ++i) {
    start[instance.start[i]] = goal[puzzle.classes[i].homes.front()] = i + 1;
  }
  CompleteSubproblem sub{Board(size, start), options, std::vector<Tile>(size.cells())};
  for (int cell = 0; cell < size.cells(); ++cell) {
    sub.outer_tiles[start[cell]] = whole.tiles()[instance.board_cells[cell]];
  }
  sub.options.goal = Board(size, std::move(goal));
  sub.options.lock.clear();
  sub.options.on_solution = {};
  sub.options.known_tiles.reset();
  return sub;
}

Solution CompleteSubproblem::outer(Solution solution) const {
  const auto rename = [&](std::vector<Tile>& tiles) {
    for (Tile& tile : tiles) tile = outer_tiles[tile];
  };
  rename(solution.tiles);
  if (solution.all_tiles) std::ranges::for_each(*solution.all_tiles, rename);
  return solution;
}

std::vector<Tile> CompleteSubproblem::inner(std::vector<Tile> tiles) const {
  std::vector<Tile> inner_tiles(std::ranges::max(outer_tiles) + 1);
  for (Tile tile = 0; const Tile outer_tile : outer_tiles) inner_tiles[outer_tile] = tile++;
  for (Tile& tile : tiles) tile = inner_tiles[tile];
  return tiles;
}

}  // namespace loyd::solver
