#include "engine/domains/tiles/suboptimal/reduction.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/domains/tiles/suboptimal/tile_mover.hpp"

namespace loyd::tiles {
namespace {

/// This covers the path, its spare capacity, and the caller's copies.
constexpr std::size_t kReductionBytesPerMove = 8;

/// The last two columns of the top three rows, where a row's last two tiles are placed together.
/// Its cells are numbered in reading order.
class RowEnd {
 public:
  explicit RowEnd(int width) : corner_(padded_cell_at(0, width - 2)) {}

  [[nodiscard]] PaddedCell padded(int cell) const {
    return corner_ + (cell / 2 * kPaddedRowStride) + (cell % 2);
  }
  [[nodiscard]] bool holds(PaddedCell at) const {
    return padded_row(at) < 3 && padded_column(at) >= padded_column(corner_);
  }

  /// Takes both tiles home by a shortest path. The tiles and the blank must be inside the area.
  void finish(TileMover& mover) const {
    static const std::map<Position, int> kNext = best_moves();
    while (mover.find(padded(0)) != padded(0) || mover.find(padded(1)) != padded(1)) {
      mover.step(padded(kNext.at(
          {cell(mover.find(padded(0))), cell(mover.find(padded(1))), cell(mover.blank())})));
    }
  }

 private:
  using Position = std::array<int, 3>;  // The cells of the two tiles and of the blank.

  [[nodiscard]] int cell(PaddedCell at) const {
    return (2 * padded_row(at)) + padded_column(at) - padded_column(corner_);
  }

  /// Finds the blank's best move in each position, by breadth-first search from the solved
  /// positions.
  static std::map<Position, int> best_moves() {
    std::vector<Position> queue{{0, 1, 2}, {0, 1, 3}};
    std::map<Position, int> next;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const auto [first, second, blank] = queue[i];
      for (const int to : {blank - 2, blank ^ 1, blank + 2}) {
        const Position before{first == to ? blank : first, second == to ? blank : second, to};
        if (to >= 0 && to < 6 && next.emplace(before, blank).second) queue.push_back(before);
      }
    }
    return next;
  }

  PaddedCell corner_;
};

void move_and_lock(TileMover& mover, PaddedCell home, PaddedCell target) {
  while (mover.find(home) != target) mover.step_tile_towards(home, target);
  mover.lock(target);
}

/// The nearer tile waits in the other tile's home, until the other tile is close enough to place
/// both.
void place_last_two(TileMover& mover, const RowEnd& end) {
  const auto distance = [&](int cell) {
    return steps_apart(mover.find(end.padded(cell)), end.padded(cell));
  };
  if (distance(0) + distance(1) == 0) return;
  const int first = distance(0) <= distance(1) ? 0 : 1;
  const PaddedCell near = end.padded(first);
  const PaddedCell far = end.padded(1 - first);
  if (!end.holds(mover.find(near)) || !end.holds(mover.find(far)) || !end.holds(mover.blank())) {
    move_and_lock(mover, near, far);
    while (!end.holds(mover.find(far))) mover.step_tile_towards(far, far + kPaddedRowStride);
  }
  // The blank enters from the left or from below, and goes around the tile if the tile is in the
  // way.
  while (!end.holds(mover.blank())) {
    const PaddedCell blank = mover.blank();
    const int column = padded_column(blank) - padded_column(end.padded(0));
    PaddedCell to = column < 0 ? blank + 1 : blank - kPaddedRowStride;
    if (to == mover.find(far)) {
      const bool low = padded_row(blank) == 2;
      to = column < 0 ? blank + (low ? -kPaddedRowStride : kPaddedRowStride)
                      : blank + 1 - (2 * column);
    }
    mover.step(to);
  }
  end.finish(mover);
}

/// The board must have at least three rows, and the blank's home must not be in the top row.
std::optional<BlankPath> solve_top_row(const SubBoard& board, int lookahead, const Limits& limits) {
  TileMover mover(board.puzzle, board.tile_at, lookahead);
  for (int column = 0; column < board.puzzle.size.width - 2; ++column) {
    move_and_lock(mover, padded_cell_at(0, column), padded_cell_at(0, column));
    if (limits.reached()) return std::nullopt;
  }
  place_last_two(mover, RowEnd(board.puzzle.size.width));
  return mover.blank_path();
}

/// The blank circles in whichever direction is shorter. A full cycle passes through all 12 solvable
/// boards.
BlankPath solve_two_by_two(const SubBoard& board) {
  std::array<BlankPath, 2> paths;
  for (int first = 1; BlankPath& blank_path : paths) {
    TileAtCell tile_at = board.tile_at;
    int blank = board.puzzle.blank_cell(tile_at);
    for (int axis = first++; !std::ranges::is_sorted(tile_at); axis ^= 3) {
      std::swap(tile_at[blank], tile_at[blank ^ axis]);
      blank_path.push_back(blank ^= axis);
    }
  }
  return paths[paths[0].size() <= paths[1].size() ? 0 : 1];
}

/// Removes one outer line from `area`. Returns the symmetry under which that line is the top row
/// and starts at the end nearer to the blank. It picks a short side, which keeps the rest of the
/// area square. Of the two short sides it picks the one nearer to the blank's home, so that the
/// home ends up in a corner.
Symmetry split_off_line(Area& area, const Puzzle& puzzle, int blank) {
  const bool column = area.size().width > area.size().height;
  const auto [home, along] =
      column ? std::pair(puzzle.size.column(puzzle.blank_home), puzzle.size.row(blank))
             : std::pair(puzzle.size.row(puzzle.blank_home), puzzle.size.column(blank));
  const bool backwards = 2 * along >= (column ? area.top + area.bottom : area.left + area.right);
  int& begin = column ? area.left : area.top;
  int& end = column ? area.right : area.bottom;
  const int before = home - begin;
  const int after = end - 1 - home;
  const bool last = before == 0 || (after > 0 && after < before);
  last ? --end : ++begin;
  return {.from = {},
          .flip_rows = column ? backwards : last,
          .flip_columns = column ? last : backwards,
          .transpose = column};
}

}  // namespace

Area unsolved_area(const Puzzle& puzzle, const TileAtCell& tile_at) {
  const Size size = puzzle.size;
  Area area{size.height, size.width, 0, 0};
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (tile_at[cell] == cell && cell != puzzle.blank_home) continue;
    area = {std::min(area.top, size.row(cell)), std::min(area.left, size.column(cell)),
            std::max(area.bottom, size.row(cell) + 1), std::max(area.right, size.column(cell) + 1)};
  }
  return area;
}

SubBoard::SubBoard(const Puzzle& whole, const TileAtCell& board, Area area, Symmetry view)
    : tile_at(area.size().cells()), outer(tile_at.size()) {
  view.from = area.size();
  std::vector<std::uint16_t> inner(board.size());
  for (int row = area.top, seen = 0; row < area.bottom; ++row) {
    for (int column = area.left; column < area.right; ++column) {
      const int cell = (row * whole.size.width) + column;
      inner[cell] = view.cell(seen++);
      outer[inner[cell]] = cell;
    }
  }
  std::ranges::transform(outer, tile_at.begin(), [&](int cell) { return inner[board[cell]]; });
  puzzle = {.size = view.to(), .blank_home = inner[whole.blank_home], .metric = whole.metric};
}

std::optional<Reduction> reduce(const Puzzle& puzzle, TileAtCell tile_at, int lookahead,
                                Limits limits) {
  limits.nodes = Limits{}.nodes;  // A reduction expands no nodes.
  Reduction reduction;
  BlankPath& blank_path = reduction.blank_path;
  int blank = puzzle.blank_cell(tile_at);
  Area area = unsolved_area(puzzle, tile_at).widened(1, puzzle.size);
  while (true) {
    reduction.stages.push_back({blank_path.size(), area});
    if (area.size().cells() == 4) break;
    const Area whole = area;
    const SubBoard board(puzzle, tile_at, whole, split_off_line(area, puzzle, blank));
    const std::optional<BlankPath> row = solve_top_row(board, lookahead, limits);
    if (!row || limits.reached()) return std::nullopt;
    const std::size_t moves = blank_path.size() + row->size();
    if (moves * kReductionBytesPerMove > limits.memory) return std::nullopt;
    for (const std::uint16_t cell : *row) {
      blank_path.push_back(board.outer[cell]);
      std::swap(tile_at[blank], tile_at[blank_path.back()]);
      blank = blank_path.back();
    }
  }
  const SubBoard last(puzzle, tile_at, area);
  last.extend(blank_path, solve_two_by_two(last));
  return reduction;
}

}  // namespace loyd::tiles
