#include "tools/solver/partial/partial_scrambles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/domains/tiles/partial/block_tree.hpp"
#include "pdb/partial/abstract_space.hpp"

namespace loyd::solver {

PartialScrambles::PartialScrambles(const Board& solved, const SolveOptions& options,
                                   RandomBelow random_below)
    : problem_(partial::Problem::of(solved, options.goal, options.lock)),
      instance_(problem_, options.metric),
      random_below_(std::move(random_below)) {}

/// The result of std::shuffle differs between standard libraries.
void PartialScrambles::shuffle(auto& items) const {
  for (std::size_t count = items.size(); count > 1; --count) {
    std::swap(items[count - 1], items[random_below_(count)]);
  }
}

Board PartialScrambles::uniform() const {
  const auto& cells = instance_.board_cells;
  const partial::BlockTree tree(problem_, cells[random_below_(cells.size())]);
  partial::Origins origins = tree.with_blank_at_root(problem_.blank);
  for (const partial::Block& block : tree.blocks) {
    std::vector<std::size_t> sources(block.cells.size());
    std::iota(sources.begin(), sources.end(), 0);
    if (block.is_cycle()) {
      std::ranges::rotate(sources, sources.begin() + random_below_(sources.size()));
    } else {
      shuffle(sources);
      if (partial::is_odd(sources)) std::swap(sources[0], sources[1]);
    }
    block.permute(origins, sources);
  }
  Arrangement shown{problem_.size, {}};
  for (const int origin : origins) shown.numbers.push_back(problem_.numbers[origin]);
  return Board::with_identical_tiles(std::move(shown));
}

bool PartialScrambles::can_list_states() const {
  constexpr double kMaxListedStates = 4e7;
  const partial::Puzzle& puzzle = instance_.puzzle;
  const int cells = puzzle.region.cells();
  return cells <= partial::kMaxSearchedCells && puzzle.tiles() <= partial::kMaxPatternTiles &&
         partial::count_ranks(cells, puzzle.classes) * cells <= kMaxListedStates;
}

/// This is a breadth-first search from every goal state. A state is its entry in the puzzle's
/// space.
std::vector<std::uint64_t> PartialScrambles::states_at(int distance, const Limits& limits) const {
  const partial::AbstractSpace space(instance_.puzzle);
  LimitChecker checker(limits);
  std::vector<bool> seen(space.entries());
  std::vector<std::uint64_t> layer;
  const auto add = [&](const partial::AbstractSpace::State& state) {
    const std::uint64_t entry = space.entry(state.placement, state.blank);
    if (!seen[entry]) layer.push_back(entry);
    seen[entry] = true;
  };
  space.for_each_goal(add);
  for (int depth = 0; depth < distance; ++depth) {
    for (const std::uint64_t entry : std::exchange(layer, {})) {
      checker.expand();
      space.for_each_successor(space.state_of(entry), add);
    }
    if (!layer.empty()) continue;
    throw Error(Fault::input,
                fmt::format("no {} board is {} moves from the goal: none needs more than {}",
                            problem_.size.to_string(), distance, depth));
  }
  return layer;
}

Board PartialScrambles::board_of(std::uint64_t state) const {
  const auto [cells, placement, blank] = partial::AbstractSpace(instance_.puzzle).state_of(state);
  const auto& board_cells = instance_.board_cells;
  Arrangement shown{problem_.size, problem_.numbers};
  std::vector<Tile> without_home;
  for (std::size_t cell = 0; cell < board_cells.size(); ++cell) {
    const Tile number = std::exchange(shown.numbers[board_cells[cell]], kAnyTile);
    if (std::ranges::count(instance_.start, cell) == 0) without_home.push_back(number);
  }
  shown.numbers[board_cells[blank]] = 0;
  for (int tile = 0; tile < instance_.puzzle.tiles(); ++tile) {
    shown.numbers[board_cells[cells[tile]]] = problem_.numbers[board_cells[instance_.start[tile]]];
  }
  shuffle(without_home);
  for (auto next = without_home.begin(); Tile& number : shown.numbers) {
    if (number == kAnyTile) number = *next++;
  }
  return Board::with_identical_tiles(std::move(shown));
}

}  // namespace loyd::solver
