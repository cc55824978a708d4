#include "engine/domains/tiles/shortest_paths.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::tiles {
namespace {

/// A series of enumerations under one node limit.
class EnumerationSeries {
 public:
  EnumerationResult outcome;

  EnumerationSeries(const Puzzle& puzzle, const SolutionEnumerator& enumerator,
                    const Control& control)
      : puzzle_(puzzle), enumerator_(enumerator), control_(control) {}

  /// Enumerates the solutions of `board`, and returns their number. It appends the first solutions
  /// to `out`, each after `prefix`, until `out` holds `keep` paths. If a node stored only the first
  /// moves of a solution, further enumerations find the remaining moves.
  std::uint64_t list(const TileAtCell& board, int length, bool counts_all, const BlankPath& prefix,
                     std::size_t keep, std::vector<BlankPath>& out) {
    ida::SolutionCounter counter(keep - out.size(), counts_all);
    if (length == 0) {
      if (std::ranges::is_sorted(board)) counter.add([] { return BlankPath(); });
    } else {
      Control control = control_;
      control.limits.nodes -= std::min(control.limits.nodes, outcome.counters.expanded);
      const auto enumeration = enumerator_(board, length, counter, control);
      outcome.finished = enumeration.status != Status::limit;
      outcome.counters += enumeration.counters;
    }
    for (const BlankPath& part : counter.paths()) {
      if (!outcome.finished || out.size() == keep) break;
      BlankPath blank_path = prefix;
      blank_path.insert(blank_path.end(), part.begin(), part.end());
      if (std::cmp_equal(part.size(), length)) {
        out.push_back(std::move(blank_path));
      } else {
        TileAtCell later = board;
        follow(puzzle_, later, part);
        list(later, length - static_cast<int>(part.size()), counts_all, blank_path, keep, out);
      }
    }
    return counter.count();
  }

 private:
  const Puzzle& puzzle_;
  const SolutionEnumerator& enumerator_;
  const Control& control_;
};

/// Returns, in order, the cells that the blank can move to without merging with its move from
/// `before`.
BlankPath onward_cells(const Puzzle& puzzle, int before, int blank) {
  const Size size = puzzle.size;
  const auto along_row = [&](int cell) { return size.row(cell) == size.row(blank); };
  BlankPath cells;
  for_each_in_line(size, blank, [&](int cell) {
    const bool onward = puzzle.metric == Metric::stm
                            ? size.distance(blank, cell) == 1 && cell != before
                            : before == blank || along_row(cell) != along_row(before);
    if (onward) cells.push_back(cell);
  });
  return cells;
}

}  // namespace

SolutionCount count_optimal_solutions(const Puzzle& puzzle, const SolutionEnumerator& enumerator,
                                      const TileAtCell& board, int length, std::size_t keep,
                                      const Control& control) {
  EnumerationSeries series(puzzle, enumerator, control);
  std::vector<BlankPath> blank_paths;
  const std::uint64_t count =
      series.list(board, length, /*counts_all=*/true, {}, keep, blank_paths);
  if (!series.outcome.finished) blank_paths.clear();
  return {series.outcome, count, std::move(blank_paths)};
}

EnumerationResult make_smallest(const Puzzle& puzzle, const SolutionEnumerator& enumerator,
                                TileAtCell board, BlankPath& blank_path, const Control& control) {
  EnumerationSeries series(puzzle, enumerator, control);
  int blank = puzzle.blank_cell(board);
  int before = blank;
  for (std::size_t i = 0; i < blank_path.size(); ++i) {
    std::vector<BlankPath> found;
    for (const std::uint16_t cell : onward_cells(puzzle, before, blank)) {
      if (cell >= blank_path[i] || !found.empty()) break;
      TileAtCell child = board;
      follow(puzzle, child, std::span(&cell, 1));
      series.list(child, static_cast<int>(blank_path.size() - i - 1), /*counts_all=*/false, {cell},
                  1, found);
      if (!series.outcome.finished) return series.outcome;
    }
    if (!found.empty()) std::ranges::copy(found.front(), &blank_path[i]);
    follow(puzzle, board, std::span(&blank_path[i], 1));
    before = std::exchange(blank, blank_path[i]);
  }
  return series.outcome;
}

}  // namespace loyd::tiles
