#include "engine/domains/tiles/partial/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/error.hpp"

namespace loyd::partial {
namespace {

/// A locked tile may stand in a cell that takes any tile, unless the goal needs it elsewhere.
void check_locked_tiles(const Problem& problem, const std::set<Tile>& lock) {
  for (int cell = 0; cell < problem.size.cells(); ++cell) {
    const Tile wanted = problem.goal[cell];
    const Tile number = problem.numbers[cell];
    if (accepts(wanted, number) || (!problem.locked[cell] && !lock.contains(wanted))) continue;
    throw Error(Fault::input,
                fmt::format("tile {} is locked, but it is not at home: in row {}, column {}, the "
                            "board has {} and the goal has {}",
                            problem.locked[cell] ? number : wanted, problem.size.row(cell) + 1,
                            problem.size.column(cell) + 1, number, wanted));
  }
}

}  // namespace

Problem Problem::of(const Board& board, const Goal& goal, std::span<const Tile> lock) {
  goal.check_tiles(board);
  Problem problem{.size = board.size(),
                  .numbers = board.arrangement().numbers,
                  .goal = goal.arrangement(board.size()).numbers,
                  .locked = std::vector<bool>(board.tiles().size()),
                  .blank = board.blank()};
  if (lock.empty()) return problem;
  const std::set<Tile> locked(lock.begin(), lock.end());
  if (locked.contains(0)) throw Error(Fault::input, "the blank (0) cannot be locked");
  std::set<Tile> missing = locked;
  for (int cell = 0; const Tile number : problem.numbers) {
    problem.locked[cell++] = locked.contains(number);
    missing.erase(number);
  }
  if (!missing.empty()) {
    throw Error(Fault::input,
                fmt::format("tile {} is locked, but the board has no such tile", *missing.begin()));
  }
  check_locked_tiles(problem, locked);
  return problem;
}

std::vector<int> Problem::distances_from(int origin) const {
  std::vector<int> distances(size.cells(), -1);
  distances[origin] = 0;
  std::vector<int> queue{origin};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const int cell = queue[i];
    for_each_neighbour(cell, [&](int next) {
      if (distances[next] >= 0) return;
      distances[next] = distances[cell] + 1;
      queue.push_back(next);
    });
  }
  return distances;
}

Board solved_board(const Goal& goal, Size size) {
  Arrangement solved = goal.arrangement(size);
  std::vector<Tile>& numbers = solved.numbers;
  const std::set<Tile> used(numbers.begin(), numbers.end());
  if (!used.contains(0)) *std::find(numbers.rbegin(), numbers.rend(), kAnyTile) = 0;
  Tile unused = 1;
  for (Tile& number : numbers) {
    if (number != kAnyTile) continue;
    while (used.contains(unused)) ++unused;
    number = unused++;
  }
  return Board::with_identical_tiles(std::move(solved));
}

}  // namespace loyd::partial
