#include "engine/domains/tiles/partial/by_reduction.hpp"

#include <utility>

#include "engine/domains/tiles/suboptimal/reduction.hpp"

namespace loyd::partial {
namespace {

/// The number of steps of a solution after which the goal is first met.
std::size_t steps_to_goal(Problem problem, const tiles::BlankPath& path) {
  const auto is_wrong = [&](int cell) {
    return accepts(problem.goal[cell], problem.numbers[cell]) ? 0 : 1;
  };
  int wrong = 0;
  for (int cell = 0; cell < problem.size.cells(); ++cell) wrong += is_wrong(cell);
  std::size_t steps = 0;
  for (; wrong > 0; ++steps) {
    const int to = std::exchange(problem.blank, path[steps]);
    wrong -= is_wrong(to) + is_wrong(problem.blank);
    std::swap(problem.numbers[to], problem.numbers[problem.blank]);
    wrong += is_wrong(to) + is_wrong(problem.blank);
  }
  return steps;
}

}  // namespace

std::optional<tiles::BlankPath> solve_by_reduction(const Problem& problem, const Instance& instance,
                                                   const Completion& completion,
                                                   const Limits& limits) {
  const Region& region = instance.puzzle.region;
  if (!region.is_rectangle()) return std::nullopt;
  const auto& board_cells = instance.board_cells;
  tiles::TileAtCell homes(problem.size.cells());  // Indexed by the cell in which a tile starts.
  for (int cell = 0; cell < region.cells(); ++cell) homes[completion[board_cells[cell]]] = cell;
  tiles::TileAtCell board;
  for (const int cell : board_cells) board.push_back(homes[cell]);

  std::optional reduction =
      tiles::reduce({region.box, homes[problem.blank]}, std::move(board), 1, limits);
  if (!reduction) return std::nullopt;
  tiles::BlankPath path = std::move(reduction->blank_path);
  for (std::uint16_t& cell : path) cell = board_cells[cell];
  path.resize(steps_to_goal(problem, path));
  return path;
}

}  // namespace loyd::partial
