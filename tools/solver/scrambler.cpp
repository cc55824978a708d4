#include "tools/solver/scrambler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/partial/partial_scrambles.hpp"
#include "tools/solver/partial/partial_solver.hpp"

namespace loyd {
namespace {

constexpr int kMaxListedCells = 10;
constexpr int kMaxCellsForSwaps = 16;

using Layer = std::vector<std::uint64_t>;  // Boards, with four bits to a cell.

[[noreturn]] void refuse_distance(Size size, int distance, int greatest) {
  throw Error(Fault::input,
              fmt::format("no {} board is {} moves from the goal: none needs more than {}",
                          size.to_string(), distance, greatest));
}

/// The boards that have been met, as one bit for each permutation.
class SeenBoards {
 public:
  explicit SeenBoards(int cells) : cells_(cells) {
    std::size_t permutations = 1;
    for (int count = 2; count <= cells; ++count) permutations *= count;
    seen_.resize(permutations);
  }

  /// Returns whether the board is new.
  bool insert(std::uint64_t board) {
    std::size_t rank = 0;
    std::uint64_t smaller =
        0;  // For each tile, four bits count the smaller tiles that have gone by.
    for (int left = cells_; left > 0; --left, board >>= 4) {
      const unsigned tile = board & 15;
      rank = (rank * left) + tile - ((smaller >> (4 * tile)) & 15);
      smaller += std::uint64_t{0x1111111110} << (4 * tile);
    }
    if (seen_[rank]) return false;
    seen_[rank] = true;
    return true;
  }

 private:
  int cells_;
  std::vector<bool> seen_;
};

Layer next_layer(const Layer& current, Size size, Metric metric, SeenBoards& seen,
                 LimitChecker& checker) {
  Layer children;
  for (const std::uint64_t parent : current) {
    checker.spend(8);
    int blank = 0;
    while (((parent >> (4 * blank)) & 15) != 0) ++blank;
    for (const tiles::Direction direction : tiles::kDirections) {
      std::uint64_t child = parent;
      for (int cell = blank;
           tiles::can_step(size, cell, direction) && (cell == blank || metric == Metric::mtm);) {
        const int from = cell + tiles::offset(size, direction);
        const std::uint64_t tile = (child >> (4 * from)) & 15;
        child ^= (tile << (4 * from)) | (tile << (4 * cell));
        cell = from;
        if (seen.insert(child)) children.push_back(child);
      }
    }
  }
  return children;
}

/// No board is farther than this from `goal`.
int distance_bound(const Board& goal, Metric metric) {
  struct Known {
    Size size;
    int stm;
    int mtm;
  };
  // For a blank in a corner, from the exhaustive searches of lightln2/SlidingTilesSolver.
  constexpr std::array<Known, 6> kKnown{{{{4, 3}, 53, 33},
                                         {{6, 2}, 80, 41},
                                         {{7, 2}, 108, 52},
                                         {{5, 3}, 84, 44},
                                         {{4, 4}, 80, 43},
                                         {{8, 2}, 140, 57}}};
  const Size size = goal.size();
  const auto [height, width] = std::minmax(size.width, size.height);
  const auto known = std::ranges::find(kKnown, Size{width, height}, &Known::size);
  // Placing the tiles one by one takes five moves for each step of a tile, and a few more.
  if (known == kKnown.end()) return 10 * size.cells() * (width + height);
  const int rows = std::min(size.row(goal.blank()), size.height - 1 - size.row(goal.blank()));
  const int columns =
      std::min(size.column(goal.blank()), size.width - 1 - size.column(goal.blank()));
  return metric == Metric::stm ? known->stm + rows + columns
                               : known->mtm + std::min(rows, 1) + std::min(columns, 1);
}

}  // namespace

Scrambler::Scrambler(Size size, std::uint64_t seed, SolveOptions options)
    : options_(std::move(options)),
      goal_(partial::solved_board(options_.goal, size)),
      goal_cell_(size.cells()),
      random_(seed) {
  for (int cell = 0; cell < size.cells(); ++cell) goal_cell_[goal_.tiles()[cell]] = cell;
  if (!options_.lock.empty())
    std::ignore = partial::Problem::of(goal_, options_.goal, options_.lock);
}

std::size_t Scrambler::random_below(std::size_t count) {
  const std::uint64_t biased_draws = -std::uint64_t{count} % count;
  std::uint64_t draw = random_();
  while (draw < biased_draws) draw = random_();
  return draw % count;
}

/// Swapping the first two tiles pairs each unsolvable board with one solvable board.
Board Scrambler::solvable(std::vector<Tile> tiles) const {
  if (!Board(goal_.size(), tiles).can_reach(goal_)) {
    const std::size_t first = tiles[0] == 0 || tiles[1] == 0 ? 2 : 0;
    std::swap(tiles[first], tiles[first + 1]);
  }
  return {goal_.size(), std::move(tiles)};
}

Board Scrambler::uniform() {
  if (solver::is_partial(options_)) {
    return solver::PartialScrambles(goal_, options_,
                                    [this](auto count) { return random_below(count); })
        .uniform();
  }
  std::vector<Tile> tiles(goal_.tiles().begin(), goal_.tiles().end());
  for (std::size_t count = tiles.size(); count > 1; --count)
    std::swap(tiles[count - 1], tiles[random_below(count)]);
  return solvable(std::move(tiles));
}

Board Scrambler::at_distance(int distance, Solver& solver) {
  if (distance < 0) throw Error(Fault::input, "a distance cannot be negative");
  const Limits limits = solver::limits_from_now(options_);
  if (solver::is_partial(options_)) {
    const solver::PartialScrambles scrambles(goal_, options_,
                                             [this](auto count) { return random_below(count); });
    if (!scrambles.can_list_states()) return shorten_long_walk(distance, solver, limits);
    if (!layers_.contains(distance)) layers_[distance] = scrambles.states_at(distance, limits);
    return scrambles.board_of(layers_[distance][random_below(layers_[distance].size())]);
  }
  if (goal_.size().cells() <= kMaxListedCells) return sample_layer(distance, limits);
  const int bound = distance_bound(goal_, options_.metric);
  if (distance > bound) refuse_distance(goal_.size(), distance, bound);
  return hill_climb(distance, solver, limits);
}

Board Scrambler::sample_layer(int distance, const Limits& limits) {
  const Size size = goal_.size();
  if (!layers_.contains(distance)) {
    Layer current{0};
    for (int cell = 0; cell < size.cells(); ++cell)
      current[0] |= std::uint64_t{goal_.tiles()[cell]} << (4 * cell);
    SeenBoards seen(size.cells());
    seen.insert(current[0]);
    LimitChecker checker(limits);
    for (int depth = 0; depth < distance; ++depth) {
      current = next_layer(current, size, options_.metric, seen, checker);
      if (current.empty()) refuse_distance(size, distance, depth);
    }
    std::ranges::sort(current, [&](std::uint64_t one, std::uint64_t other) {
      checker.spend();
      return one < other;
    });
    layers_[distance] = std::move(current);
  }
  const Layer& layer = layers_[distance];
  const std::uint64_t packed = layer[random_below(layer.size())];
  std::vector<Tile> tiles(size.cells());
  for (int cell = 0; cell < size.cells(); ++cell) tiles[cell] = (packed >> (4 * cell)) & 15;
  return {size, std::move(tiles)};
}

/// `distance` and `farthest` are for the message, if a limit ends the search.
Solution Scrambler::solve_exactly(const Board& board, Solver& solver, const Limits& limits,
                                  int distance, int farthest) const {
  SolveOptions options = options_;
  options.deterministic |= solver::is_partial(options);
  if (options.time_limit) options.time_limit = std::max(0.0, seconds_until(limits.deadline));
  Solution solution = solver.solve(board, options);
  if (solution.status != Status::optimal || solution.cut_short || options.time_limit == 0.0 ||
      options.stop.stop_requested()) {
    throw Error(Fault::stopped, fmt::format("found no board {} moves from the goal before a "
                                            "limit was reached; the farthest was {}",
                                            distance, farthest));
  }
  return solution;
}

/// Most random moves take a board no farther from a partial goal. So this makes ever longer walks
/// until one is far enough, and then follows that board's solution until the distance is right.
Board Scrambler::shorten_long_walk(int distance, Solver& solver, const Limits& limits) {
  const int cells = goal_.size().cells();
  const std::int64_t longest = std::min(std::int64_t{4} * cells * cells, std::int64_t{1'000'000});
  for (int moves = std::min<int>(distance, longest), farthest = 0;;
       moves = std::min<int>(moves + 1 + (moves / 8), longest)) {
    Board board = walk(goal_, moves, limits);
    const Solution solution = solve_exactly(board, solver, limits, distance, farthest);
    farthest = std::max(farthest, solution.length);
    if (solution.length < distance) continue;
    std::span<const Tile> rest = solution.tiles;
    for (int left = solution.length; left > distance; --left) {
      rest = rest.subspan(solver::play_move(board, rest, options_.metric));
    }
    return Board::with_identical_tiles(board.arrangement());
  }
}

/// Makes as many random moves as are missing, which cannot overshoot, and solves the board to
/// measure the gain. Past the mean distance, random moves seldom gain, so the search then also
/// swaps tiles, and accepts a closer board when it is stuck. Only proved distances guide the
/// search.
Board Scrambler::hill_climb(int distance, Solver& solver, const Limits& limits) {
  constexpr int kFailuresPerStepDown = 24;
  Board board = goal_;
  for (int reached = 0, farthest = 0, failures = 0; reached < distance;) {
    const bool swaps =
        failures % 2 == 1 && failures > 2 && goal_.size().cells() <= kMaxCellsForSwaps;
    const int missing = distance - reached;
    const int moves =
        failures < 2 ? missing : 1 + static_cast<int>(random_below(std::min(missing + 3, 8)));
    Board trial = swaps ? swap_tiles(board) : walk(board, moves, limits);
    const Solution solution = solve_exactly(trial, solver, limits, distance, farthest);
    ++failures;
    if (solution.length > distance || solution.length < reached - (failures / kFailuresPerStepDown))
      continue;
    if (solution.length != reached) failures = solution.length > farthest ? 0 : 2;
    board = std::move(trial);
    reached = solution.length;
    farthest = std::max(farthest, reached);
  }
  return board;
}

/// The walk never undoes its last move. On a large board it moves tiles away from their goal cells
/// where it can, because the distance of such a board is quick to prove. A limit cuts the walk
/// short.
Board Scrambler::walk(Board board, int moves, const Limits& limits) {
  const Size size = board.size();
  const solver::LockedTiles locked(board, options_.lock);
  int last_step = 0;
  for (int move = 0; move < moves; ++move) {
    if (move % 16 == 15 && limits.reached()) break;
    std::vector<solver::MovedTiles> allowed;
    std::vector<solver::MovedTiles> outward;
    for (const solver::MovedTiles& slide : solver::legal_moves(board, options_.metric, locked)) {
      const int from =
          static_cast<int>(std::ranges::find(board.tiles(), slide[0]) - board.tiles().begin());
      const int step = from - board.blank();
      if (step == -last_step || (step == last_step && options_.metric == Metric::mtm)) continue;
      allowed.push_back(slide);
      const int goal_cell = goal_cell_[slide[0]];
      if (size.distance(board.blank(), goal_cell) > size.distance(from, goal_cell))
        outward.push_back(slide);
    }
    if (allowed.empty()) {
      last_step = 0;  // Locked tiles have made a dead end, so the walk turns back.
      continue;
    }
    const auto& choices = size.cells() > kMaxCellsForSwaps && !outward.empty() ? outward : allowed;
    for (const Tile tile : choices[random_below(choices.size())]) {
      const int before = board.blank();
      board.slide(tile);
      last_step = board.blank() - before;
    }
  }
  return board;
}

/// Tries a few random swaps, and returns the board whose tiles are farthest from their goal cells.
Board Scrambler::swap_tiles(const Board& board) {
  constexpr int kTries = 12;
  std::vector<Board> boards;
  while (std::ssize(boards) < kTries) {
    std::vector<Tile> tiles(board.tiles().begin(), board.tiles().end());
    const std::size_t pivot = random_below(tiles.size());
    for (int swap = 0; swap < 2; ++swap) std::swap(tiles[pivot], tiles[random_below(tiles.size())]);
    Board trial(board.size(), std::move(tiles));
    if (trial != board && trial.can_reach(goal_)) boards.push_back(std::move(trial));
  }
  return *std::ranges::max_element(boards, {},
                                   [&](const Board& trial) { return displacement(trial); });
}

int Scrambler::displacement(const Board& board) const {
  int sum = 0;
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    sum += board.size().distance(cell, goal_cell_[board.tiles()[cell]]);
  }
  return sum;
}

}  // namespace loyd
