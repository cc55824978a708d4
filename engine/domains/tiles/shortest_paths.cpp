#include "engine/domains/tiles/shortest_paths.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd {
namespace {

/// A series of sweeps under one node limit.
class SweepSeries {
 public:
  Swept done;

  SweepSeries(const Puzzle& puzzle, const Sweeper& sweeper, const Control& control)
      : puzzle_(puzzle), sweeper_(sweeper), control_(control) {}

  /// Sweeps, and appends to `out` the counter's first trails, each after `prefix`, until `out` has
  /// `keep`. Where a search remembered only the first moves, further sweeps find what follows them.
  /// Returns the count.
  std::uint64_t list(const Homes& board, int length, bool counts_all, const Trail& prefix,
                     std::size_t keep, std::vector<Trail>& out) {
    ida::SolutionCounter counter(keep - out.size(), counts_all);
    if (length == 0) {
      if (std::ranges::is_sorted(board)) counter.add([] { return Trail(); });
    } else {
      Control control = control_;
      control.limits.nodes -= std::min(control.limits.nodes, done.counters.expanded);
      const auto swept = sweeper_(board, length, counter, control);
      done.finished = swept.status != Status::limit;
      done.counters += swept.counters;
    }
    for (const Trail& part : counter.paths()) {
      if (!done.finished || out.size() == keep) break;
      Trail trail = prefix;
      trail.insert(trail.end(), part.begin(), part.end());
      if (std::cmp_equal(part.size(), length)) {
        out.push_back(std::move(trail));
      } else {
        Homes later = board;
        follow(puzzle_, later, part);
        list(later, length - static_cast<int>(part.size()), counts_all, trail, keep, out);
      }
    }
    return counter.count();
  }

 private:
  const Puzzle& puzzle_;
  const Sweeper& sweeper_;
  const Control& control_;
};

/// The cells that the blank can go to, in order, without merging with its move from `before`.
Trail onward_cells(const Puzzle& puzzle, int before, int blank) {
  const Size size = puzzle.size;
  const auto along_row = [&](int cell) { return size.row(cell) == size.row(blank); };
  Trail cells;
  for_each_in_line(size, blank, [&](int cell) {
    const bool onward = puzzle.metric == Metric::stm
                            ? size.distance(blank, cell) == 1 && cell != before
                            : before == blank || along_row(cell) != along_row(before);
    if (onward) cells.push_back(cell);
  });
  return cells;
}

}  // namespace

Census take_census(const Puzzle& puzzle, const Sweeper& sweeper, const Homes& board, int length,
                   std::size_t keep, const Control& control) {
  SweepSeries series(puzzle, sweeper, control);
  std::vector<Trail> trails;
  const std::uint64_t count = series.list(board, length, /*counts_all=*/true, {}, keep, trails);
  if (!series.done.finished) trails.clear();
  return {series.done, count, std::move(trails)};
}

Swept make_smallest(const Puzzle& puzzle, const Sweeper& sweeper, Homes board, Trail& trail,
                    const Control& control) {
  SweepSeries series(puzzle, sweeper, control);
  int blank = static_cast<int>(std::ranges::find(board, puzzle.blank_home) - board.begin());
  int before = blank;
  for (std::size_t i = 0; i < trail.size(); ++i) {
    std::vector<Trail> found;
    for (const std::uint16_t cell : onward_cells(puzzle, before, blank)) {
      if (cell >= trail[i] || !found.empty()) break;
      Homes child = board;
      follow(puzzle, child, std::span(&cell, 1));
      series.list(child, static_cast<int>(trail.size() - i - 1), /*counts_all=*/false, {cell}, 1,
                  found);
      if (!series.done.finished) return series.done;
    }
    if (!found.empty()) std::ranges::copy(found.front(), &trail[i]);
    follow(puzzle, board, std::span(&trail[i], 1));
    before = std::exchange(blank, trail[i]);
  }
  return series.done;
}

}  // namespace loyd
