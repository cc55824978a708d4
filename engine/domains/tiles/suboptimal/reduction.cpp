#include "engine/domains/tiles/suboptimal/reduction.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/domains/tiles/suboptimal/tile_mover.hpp"

namespace loyd {
namespace {

/// The trail, its room to grow, and the caller's copies of it.
constexpr std::size_t kReductionBytesAMove = 8;

/// The last two columns of the top three rows, where a row's last two tiles go in together. Its
/// cells are numbered in reading order.
class RowEnd {
 public:
  explicit RowEnd(int width) : corner_(spot_at(0, width - 2)) {}

  [[nodiscard]] Spot spot(int cell) const { return corner_ + (cell / 2 * kSpotDown) + (cell % 2); }
  [[nodiscard]] bool holds(Spot at) const {
    return spot_row(at) < 3 && spot_column(at) >= spot_column(corner_);
  }

  /// With both tiles and the blank inside, takes the tiles home by a shortest way.
  void finish(Porter& porter) const {
    static const std::map<Position, int> kNext = ways_home();
    while (porter.find(spot(0)) != spot(0) || porter.find(spot(1)) != spot(1)) {
      porter.step(spot(kNext.at(
          {cell(porter.find(spot(0))), cell(porter.find(spot(1))), cell(porter.blank())})));
    }
  }

 private:
  using Position = std::array<int, 3>;  // The cells of the two tiles and of the blank.

  [[nodiscard]] int cell(Spot at) const {
    return (2 * spot_row(at)) + spot_column(at) - spot_column(corner_);
  }

  /// Where the blank goes from each position, by breadth-first search from the finished ones.
  static std::map<Position, int> ways_home() {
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

  Spot corner_;
};

void carry_and_lock(Porter& porter, Spot home, Spot target) {
  while (porter.find(home) != target) porter.nudge(home, target);
  porter.lock(target);
}

/// The nearer tile waits in the other's home, until that one is close enough for both to go in.
void place_last_two(Porter& porter, const RowEnd& end) {
  const auto away = [&](int cell) {
    return steps_apart(porter.find(end.spot(cell)), end.spot(cell));
  };
  if (away(0) + away(1) == 0) return;
  const int first = away(0) <= away(1) ? 0 : 1;
  const Spot near = end.spot(first);
  const Spot far = end.spot(1 - first);
  if (!end.holds(porter.find(near)) || !end.holds(porter.find(far)) || !end.holds(porter.blank())) {
    carry_and_lock(porter, near, far);
    while (!end.holds(porter.find(far))) porter.nudge(far, far + kSpotDown);
  }
  // The blank comes in from the left or from below, and steps round the tile if that is in the way.
  while (!end.holds(porter.blank())) {
    const Spot blank = porter.blank();
    const int column = spot_column(blank) - spot_column(end.spot(0));
    Spot to = column < 0 ? blank + 1 : blank - kSpotDown;
    if (to == porter.find(far)) {
      const bool low = spot_row(blank) == 2;
      to = column < 0 ? blank + (low ? -kSpotDown : kSpotDown) : blank + 1 - (2 * column);
    }
    porter.step(to);
  }
  end.finish(porter);
}

/// The blank's home is not in the top row, and there are three rows or more.
std::optional<Trail> solve_top_row(const SubBoard& board, int foresight, const Limits& limits) {
  Porter porter(board.puzzle, board.homes, foresight);
  for (int column = 0; column < board.puzzle.size.width - 2; ++column) {
    carry_and_lock(porter, spot_at(0, column), spot_at(0, column));
    if (limits.reached()) return std::nullopt;
  }
  place_last_two(porter, RowEnd(board.puzzle.size.width));
  return porter.trail();
}

/// The blank goes round one way or the other, and passes through all 12 boards.
Trail solve_two_by_two(const SubBoard& board) {
  std::array<Trail, 2> ways;
  for (int first = 1; Trail& trail : ways) {
    Homes homes = board.homes;
    int blank = static_cast<int>(std::ranges::find(homes, board.puzzle.blank_home) - homes.begin());
    for (int axis = first++; !std::ranges::is_sorted(homes); axis ^= 3) {
      std::swap(homes[blank], homes[blank ^ axis]);
      trail.push_back(blank ^= axis);
    }
  }
  return ways[ways[0].size() <= ways[1].size() ? 0 : 1];
}

/// Takes a line off `area`, and returns the view in which that line is the top row and starts at
/// the end nearer to the blank. A short side goes first, which keeps the rest square. Of the two,
/// it is the one nearer to the blank's home, which so comes to be in a corner.
Symmetry peel_line(Area& area, const Puzzle& puzzle, int blank) {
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

std::optional<Reduction> reduce(const Puzzle& puzzle, Homes homes, int foresight, Limits limits) {
  limits.nodes = Limits{}.nodes;  // It expands none.
  Reduction reduction;
  Trail& trail = reduction.trail;
  int blank = static_cast<int>(std::ranges::find(homes, puzzle.blank_home) - homes.begin());
  Area area = disorder(puzzle, homes).widened(1, puzzle.size);
  while (true) {
    reduction.stages.push_back({trail.size(), area});
    if (area.size().cells() == 4) break;
    const Area whole = area;
    const SubBoard board(puzzle, homes, whole, peel_line(area, puzzle, blank));
    const std::optional<Trail> row = solve_top_row(board, foresight, limits);
    if (!row || limits.reached()) return std::nullopt;
    if ((trail.size() + row->size()) * kReductionBytesAMove > limits.memory) return std::nullopt;
    for (const std::uint16_t cell : *row) {
      trail.push_back(board.outer[cell]);
      std::swap(homes[blank], homes[trail.back()]);
      blank = trail.back();
    }
  }
  const SubBoard last(puzzle, homes, area);
  last.extend(trail, solve_two_by_two(last));
  return reduction;
}

}  // namespace loyd
