#include "tools/solver/known_solution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "tools/solver/moves.hpp"

namespace loyd::solver {

bool is_solution(Board board, std::span<const Tile> tiles, const SolveOptions& options) {
  const LockedTiles locked(board, options.lock);
  return std::ranges::all_of(tiles,
                             [&](Tile tile) { return board.slide(tile) && !locked.has(tile); }) &&
         options.goal.is_met_by(board);
}

void check_known_tiles(Board board, std::span<const Tile> tiles, const SolveOptions& options) {
  const LockedTiles locked(board, options.lock);
  for (std::size_t step = 1; const Tile tile : tiles) {
    std::string cause;
    if (tile == 0 || tile >= board.tiles().size()) {
      cause = fmt::format("a {} board has no tile {}", board.size().to_string(), tile);
    } else if (locked.has(tile) || !board.slide(tile)) {
      cause = fmt::format("tile {} is {}", board.number(tile),
                          locked.has(tile) ? "locked" : "not next to the blank");
    }
    if (!cause.empty()) {
      throw Error(Fault::input, fmt::format("known_tiles: step {} is illegal: {}", step, cause));
    }
    ++step;
  }
  if (options.goal.is_met_by(board)) return;
  throw Error(Fault::input, tiles.empty()
                                ? "known_tiles is empty, but the board is not at the goal"
                                : fmt::format("known_tiles does not reach the goal: after step {}, "
                                              "which is the last, the board is {:.200}",
                                              tiles.size(), board.to_string()));
}

void replay(const Solution& solution, const std::function<bool(const std::vector<Tile>&)>& solves) {
  if ((solution.solved() && !solves(solution.tiles)) ||
      (solution.all_tiles && !std::ranges::all_of(*solution.all_tiles, solves))) {
    throw std::logic_error("a solution failed its replay, which is a bug in loyd");
  }
}

void replay(const Board& board, const Solution& solution, const SolveOptions& options) {
  replay(solution,
         [&](const std::vector<Tile>& tiles) { return is_solution(board, tiles, options); });
}

KnownSolution::KnownSolution(const Board& board, std::span<const Tile> tiles,
                             const SolveOptions& options)
    : tiles_(tiles) {
  check_known_tiles(board, tiles, options);
  length_ = count_moves(board, tiles, options.metric);
}

void KnownSolution::improve(Solution& result, bool needs_last_iteration) const {
  if (result.lower_bound > length_) {
    throw std::logic_error("a lower bound exceeds a known solution, which is a bug in loyd");
  }
  if (result.solved() && result.length <= length_) return;
  result.tiles.assign(tiles_.begin(), tiles_.end());
  result.length = length_;
  const bool optimal = result.lower_bound == length_;
  result.status = optimal ? Status::optimal : Status::feasible;
  if (optimal && !needs_last_iteration) {
    result.set_stop_reason(StopReason::none);
    result.techniques.upper_bounding = true;
  }
  result.cut_short = result.stopped() && result.stop_reason != StopReason::bound_proved;
}

}  // namespace loyd::solver
