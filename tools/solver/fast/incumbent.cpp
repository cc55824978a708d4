#include "tools/solver/fast/incumbent.hpp"

#include <cassert>
#include <utility>

#include "heuristics/tiles/linear_conflict.hpp"
#include "heuristics/tiles/mtm_bound.hpp"

namespace loyd::solver {
namespace {

int lower_bound_without_search(const tiles::Puzzle& puzzle, const tiles::TileAtCell& board,
                               std::uint16_t blank) {
  if (puzzle.metric == Metric::mtm) return tiles::MtmBound::of_board(puzzle, board);
  constexpr int kLargest = Size::kMaxSide * Size::kMaxSide;
  return tiles::LinearConflict(puzzle).evaluate(
      tiles::TileState<kLargest>{tiles::PackedBoard<kLargest>(board), blank});
}

int count_mtm_moves(const tiles::BlankPath& blank_path, int blank) {
  int moves = 0;
  for (int last = 0; const int cell : blank_path) {
    const int step = cell - std::exchange(blank, cell);
    moves += std::exchange(last, step) != step ? 1 : 0;
  }
  return moves;
}

}  // namespace

Incumbent::Incumbent(const tiles::Puzzle& its_puzzle, tiles::TileAtCell its_board)
    : puzzle(its_puzzle),
      board(std::move(its_board)),
      blank(static_cast<int>(std::ranges::find(board, puzzle.blank_home) - board.begin())),
      lower_bound_(lower_bound_without_search(puzzle, board, blank)) {}

bool Incumbent::offer(tiles::BlankPath blank_path, std::string_view algorithm,
                      std::string_view heuristic) {
  const int length = puzzle.metric == Metric::stm ? static_cast<int>(blank_path.size())
                                                  : count_mtm_moves(blank_path, blank);
  if (length >= length_) return false;
  blank_path_ = std::move(blank_path);
  length_ = length;
  algorithm_ = algorithm;
  heuristic_ = heuristic;
  assert(length >= lower_bound_);
  if (on_shorter) on_shorter();
  return true;
}

/// Each single-tile move takes the blank to a cell of the other colour, so all solutions have one
/// parity.
void Incumbent::raise_lower_bound(int bound) {
  if (puzzle.metric == Metric::stm) {
    bound += (bound + puzzle.size.distance(blank, puzzle.blank_home)) % 2;
  }
  lower_bound_ = std::max(lower_bound_, bound);
}

Control Incumbent::share_of(Control control, double share) const {
  Limits& limits = control.limits;
  if (limits.deadline != Clock::time_point::max()) {
    limits.deadline =
        std::min(limits.deadline, deadline_in(seconds_until(limits.deadline) * share));
  }
  if (limits.nodes != Limits{}.nodes && limits.nodes > counters.expanded) {
    const double nodes = static_cast<double>(limits.nodes - counters.expanded) * share;
    limits.nodes = counters.expanded + static_cast<std::uint64_t>(std::min(nodes, 1e18));
  }
  return control;
}

}  // namespace loyd::solver
