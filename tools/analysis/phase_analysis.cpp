#include "tools/analysis/phase_analysis.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <set>
#include <utility>

#include "tools/solver/moves.hpp"

namespace loyd::analysis {
namespace {

/// The number of steps up to the first whole move after which the board meets the goal.
std::optional<std::size_t> steps_until(Board board, std::span<const Tile> tiles,
                                       const Arrangement& goal, Metric metric) {
  const auto is_met = [&] {
    return std::ranges::equal(goal.numbers, board.tiles(), [&](Tile wanted, Tile tile) {
      return accepts(wanted, board.number(tile));
    });
  };
  std::size_t steps = 0;
  while (!is_met()) {
    if (steps == tiles.size()) return std::nullopt;
    steps += solver::play_move(board, tiles.subspan(steps), metric);
  }
  return steps;
}

/// Someone who solves by fringes finishes the first fringe before any two rows or columns. On a
/// narrow board, the fringes are too like the other methods to be told from them.
PhaseMethod recognise_method(const Board& board, std::span<const Tile> tiles,
                             const Arrangement& goal, Metric metric) {
  const auto end_of = [&](PhaseMethod method, std::size_t phase) {
    const std::vector<Phase> phases = phases_of({method}, goal);
    const Arrangement& wanted = phases[std::min(phase, phases.size() - 1)].goal;
    return steps_until(board, tiles, wanted, metric).value_or(SIZE_MAX);
  };
  const std::size_t two_rows = end_of(PhaseMethod::rows, 1);
  const std::size_t two_columns = end_of(PhaseMethod::columns, 1);
  const bool is_narrow = std::min(goal.size.width, goal.size.height) < 4;
  if (!is_narrow && end_of(PhaseMethod::fringes, 0) < std::min(two_rows, two_columns))
    return PhaseMethod::fringes;
  const bool has_columns_first = std::pair(two_columns, end_of(PhaseMethod::columns, 0)) <
                                 std::pair(two_rows, end_of(PhaseMethod::rows, 0));
  return has_columns_first ? PhaseMethod::columns : PhaseMethod::rows;
}

std::vector<PlayedPhase> split_moves(Board board, std::span<const Tile> tiles,
                                     std::vector<Phase> phases, const SolveOptions& options) {
  const solver::LockedTiles by_user(board, options.lock);
  std::vector<bool> locked;
  for (const Tile tile : board.tiles()) locked.push_back(by_user.has(tile));
  std::vector<PlayedPhase> played;
  for (Phase& phase : phases) {
    const std::optional<std::size_t> steps = steps_until(board, tiles, phase.goal, options.metric);
    // The last phase also has any moves that leave the goal and come back.
    const bool is_last = !steps || &phase == &phases.back();
    const std::span<const Tile> own = tiles.first(is_last ? tiles.size() : *steps);
    tiles = tiles.subspan(own.size());
    PlayedPhase& next =
        played.emplace_back(PlayedPhase{std::move(phase),
                                        board,
                                        locked,
                                        {own.begin(), own.end()},
                                        solver::count_moves(board, own, options.metric)});
    for (const Tile tile : own) {
      board.slide(tile);
      next.moves_locked_tiles |= locked[board.blank()];
    }
    next.is_finished = Goal(next.goal).is_met_by(board);
    if (is_last) break;
    for (int cell = 0; const Tile number : next.goal.numbers) {
      if (number != 0 && number != kAnyTile) locked[cell] = true;
      ++cell;
    }
  }
  return played;
}

/// The tiles of `to` that slide if its blank goes the same way as the blank of `from`.
std::vector<Tile> same_moves(Board from, std::span<const Tile> tiles, const Board& to) {
  std::vector<std::uint16_t> cells;
  for (const Tile tile : tiles) {
    from.slide(tile);
    cells.push_back(from.blank());
  }
  return solver::tiles_on_path(to, cells);
}

/// A lock names numbers, but a phase may lock only some of the tiles that show one number. So the
/// locked cells are all given a number that no other tile has.
Solution solve_phase(Solver& solver, const PlayedPhase& phase, SolveOptions options) {
  Arrangement start = phase.start.arrangement();
  Arrangement goal = phase.goal;
  const std::set<Tile> used(start.numbers.begin(), start.numbers.end());
  Tile unused = 0;
  while (used.contains(unused)) ++unused;
  options.lock.clear();
  for (std::size_t cell = 0; cell < phase.locked.size(); ++cell) {
    if (!phase.locked[cell]) continue;
    start.numbers[cell] = goal.numbers[cell] = unused;
    options.lock = {unused};
  }
  const Board board = Board::with_identical_tiles(std::move(start));
  options.goal = Goal(std::move(goal));
  // Under a time limit, a phase that cannot be proved should still get a short solution.
  options.fast = options.time_limit.has_value();
  if (phase.is_finished && !phase.moves_locked_tiles) {
    options.known_tiles = same_moves(phase.start, phase.tiles, board);
  }
  Solution best = solver.solve(board, options);
  best.tiles = same_moves(board, best.tiles, phase.start);
  return best;
}

}  // namespace

PhaseAnalysis analyze_phases(Solver& solver, const Board& board, std::span<const Tile> tiles,
                             const PhaseChoice& choice, const SolveOptions& options) {
  const Clock::time_point deadline = deadline_in(options.time_limit.value_or(1e10));
  const Arrangement goal = options.goal.arrangement(board.size());
  const bool is_automatic = choice.method == PhaseMethod::automatic;
  PhaseAnalysis analysis{
      is_automatic ? recognise_method(board, tiles, goal, options.metric) : choice.method,
      options.metric,
      {}};
  std::vector<Phase> phases = phases_of({analysis.method, choice.goals}, goal);
  if (is_automatic && phases.size() < 2) return analysis;
  analysis.phases = split_moves(board, tiles, std::move(phases), options);
  // The later phases are easier, and leave most of their time to the earlier ones.
  for (std::size_t left = analysis.phases.size();
       PlayedPhase& phase : std::views::reverse(analysis.phases)) {
    SolveOptions own = options;
    if (options.time_limit)
      own.time_limit = std::max(0.0, seconds_until(deadline)) / static_cast<double>(left--);
    phase.best = solve_phase(solver, phase, std::move(own));
  }
  return analysis;
}

}  // namespace loyd::analysis
