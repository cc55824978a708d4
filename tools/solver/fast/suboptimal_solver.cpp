#include "tools/solver/fast/suboptimal_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "engine/base/within_memory.hpp"
#include "engine/domains/tiles/suboptimal/methods.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

/// On up to this many cells, even a narrow beam on the whole board beats reduction and a beam.
constexpr int kWholeBeamCells = 64;

/// A narrower beam often stagnates on a random board of this size.
double min_reliable_width(Size size) { return std::pow(size.cells(), 3) / 1500; }

bool is_lightly_scrambled(const Incumbent& best) {
  const Size size = best.puzzle.size;
  int misplaced = 0;
  int steps = 0;
  for (int cell = 0; cell < size.cells(); ++cell) {
    misplaced += best.board[cell] != cell ? 1 : 0;
    steps += size.distance(cell, best.board[cell]);
  }
  return size.cells() > kWholeBeamCells && steps < 3 * misplaced;
}

double seconds_left(const Control& control) { return seconds_until(control.limits.deadline); }

void report_step(const Incumbent& best, std::string_view step, const Control& control) {
  if (!control.on_progress) return;
  control.on_progress({.task = fmt::format("{} moves so far; {}", best.length(), step),
                       .share = 0,
                       .expanded = best.counters.expanded});
}

}  // namespace

SuboptimalSolver::SuboptimalSolver(Incumbent& best, std::optional<BeamSolver> beam)
    : best_(best), named_beam_(std::move(beam)), lightly_scrambled_(is_lightly_scrambled(best)) {}

void SuboptimalSolver::find_first_solution(const Control& control) {
  if (best_.optimal() || lookahead_ > 0) return;
  run_step([&] { reduce_with_more_lookahead(control); });
}

void SuboptimalSolver::improve(const Control& control) {
  if (!endgames_.empty()) run_step([&] { run_all_methods(control); });
}

void SuboptimalSolver::run_step(const std::function<void()>& step) {
  if (run_if_it_fits(step)) return;
  // The endgames may no longer match the reduction. Without them, no later step runs.
  endgames_.clear();
  reduction_ = tiles::BlankPath();
  presort_ = tiles::BlankPath();
}

void SuboptimalSolver::run_all_methods(const Control& control) {
  if (lightly_scrambled_) widen_near_goal_beam(best_.share_of(control, 0.5));
  const bool large = best_.puzzle.size.cells() > kWholeBeamCells;
  const Endgame& largest = endgames_.back();
  const bool whole =
      largest.moves == 0 && (endgame_ + 1 == endgames_.size() || can_afford(largest, control));
  if (!best_.should_stop(control) && !whole && best_.algorithm() != "retrace") {
    // Each part of the solution gets time in proportion to its length.
    const double before = std::max(0.1, static_cast<double>(largest.moves) / reduction_.size());
    if (!lightly_scrambled_ && presort_.empty())
      run_presort(best_.share_of(control, 0.85 * before));
    deepen_lookahead(best_.share_of(control, 0.5 * before));
  }
  widen_beams(large ? best_.share_of(control, endgames_.back().moves > 0 ? 0.7 : 0.97) : control);
  // On a small board the windows seldom gain anything, and must not keep a proof waiting.
  shorten_incumbent(large ? control : best_.share_of(control, 0.1));
}

void SuboptimalSolver::run_beams(std::uint64_t nodes, Control control) {
  if (endgames_.empty()) return;
  control.limits.nodes = std::min(control.limits.nodes, best_.counters.expanded + nodes);
  run_step([&] {
    if (lightly_scrambled_) widen_near_goal_beam(best_.share_of(control, 0.7));
    widen_beams(control);
  });
}

/// Each beam gets only the nodes to reach the depth of the best solution, in case it stagnates. The
/// last beam takes nearly all the nodes that are left.
void SuboptimalSolver::run_slide_beams(const Control& control) {
  if (!best_.found()) return;
  run_step([&] {
    const BeamSolver beam = named_beam_ ? *named_beam_ : BeamSolver(best_.puzzle);
    for (double width = tuning::kFirstSlideBeamWidth; !best_.should_stop(control);) {
      Control own = best_.remaining(control);
      own.limits.nodes =
          std::min(own.limits.nodes, static_cast<std::uint64_t>(width * best_.length()));
      const Clock::time_point begun = Clock::now();
      auto found = beam.solve_in_slides(best_.board, static_cast<std::size_t>(width), own);
      best_.counters += found.counters;
      nodes_per_second_ = static_cast<double>(found.counters.expanded) / seconds_since(begun);
      if (found.solved()) best_.offer(std::move(found.path), "beam", beam.name());
      const double affordable = tuning::kLastSlideBeamShare * nodes_left(control) / best_.length();
      // A beam that has kept far fewer nodes than its width was limited by memory, or by the board.
      if (affordable <= width || static_cast<double>(found.counters.expanded) < width) return;
      width *= tuning::kGrowthOfSlideBeams;
      if (affordable < tuning::kGrowthOfSlideBeams * width) width = affordable;
    }
  });
}

bool SuboptimalSolver::reduce_with_more_lookahead(const Control& control) {
  const Clock::time_point begun = Clock::now();
  if (!finish_by_reduction(presort_, lookahead_ + 1, control)) return false;
  ++lookahead_;
  reduction_seconds_ = seconds_since(begun);
  return true;
}

bool SuboptimalSolver::finish_by_reduction(const tiles::BlankPath& presort, int lookahead,
                                           const Control& control) {
  tiles::TileAtCell board = best_.board;
  tiles::follow(best_.puzzle, board, presort);
  std::optional<tiles::Reduction> rest =
      tiles::reduce(best_.puzzle, std::move(board), lookahead, control.limits);
  if (!rest) return false;
  rest->blank_path.insert(rest->blank_path.begin(), presort.begin(), presort.end());
  for (tiles::Reduction::Stage& stage : rest->stages) stage.moves += presort.size();
  adopt_if_shorter(std::move(*rest));
  return true;
}

/// Runs the deepest greedy presort that there is time for. An unfinished presort is still useful.
void SuboptimalSolver::run_presort(const Control& control) {
  constexpr int kDeepest = 10;
  constexpr double kCostGrowth = 5.5;  // The factor on the time for two more moves of depth.
  if (control.limits.deadline == Clock::time_point::max() || best_.puzzle.metric == Metric::mtm)
    return;
  // A presort makes about 1.5 moves for each unit of the lower bound. A short run is timed.
  int depth = 4;
  const Clock::time_point tried = Clock::now();
  const std::size_t moves =
      tiles::greedy_presort(best_.puzzle, best_.board, depth, best_.share_of(control, 0.04).limits)
          .size();
  double seconds = seconds_since(tried) *
                   std::max(1.0, 1.5 * best_.lower_bound() / static_cast<double>(moves + 1));
  while (depth < kDeepest && (seconds *= kCostGrowth) < 1.3 * seconds_left(control)) depth += 2;
  Control sorting = control;
  sorting.limits.deadline =
      deadline_in(std::max(0.0, seconds_left(control) - (2 * reduction_seconds_)));
  report_step(best_, "rough sort", control);
  tiles::BlankPath presort =
      tiles::greedy_presort(best_.puzzle, best_.board, depth, sorting.limits);
  const std::size_t before = reduction_.size();
  const Clock::time_point begun = Clock::now();
  if (!finish_by_reduction(presort, 1, control) || reduction_.size() == before) return;
  presort_ = std::move(presort);
  lookahead_ = 1;
  reduction_seconds_ = seconds_since(begun);
}

void SuboptimalSolver::adopt_if_shorter(tiles::Reduction reduction) {
  if (!endgames_.empty() && reduction.blank_path.size() >= reduction_.size()) return;
  list_endgames(reduction);
  reduction_ = reduction.blank_path;
  width_ = 0;
  tiles::cut_loops(reduction.blank_path, best_.puzzle.size, best_.blank);
  best_.offer(std::move(reduction.blank_path), "reduction", "none");
}

void SuboptimalSolver::list_endgames(const tiles::Reduction& reduction) {
  const Size size = best_.puzzle.size;
  endgames_.clear();
  if (named_beam_ || size.cells() <= kWholeBeamCells) {
    endgames_.push_back(
        {0, {best_.puzzle, best_.board, {0, 0, size.height, size.width}}, named_beam_});
    return;
  }
  tiles::TileAtCell board = best_.board;
  std::size_t made = 0;
  int blank = best_.blank;
  int most = BeamSolver::kMostCells;
  for (const auto& [moves, area] : reduction.stages) {
    const int cells = area.size().cells();
    if (cells > most) continue;
    for (; made < moves; blank = reduction.blank_path[made++]) {
      std::swap(board[blank], board[reduction.blank_path[made]]);
    }
    endgames_.push_back({moves, {best_.puzzle, board, area}, std::nullopt});
    if (cells <= 36) break;
    most = cells * 5 / 6;
  }
  std::ranges::reverse(endgames_);
  endgame_ = lightly_scrambled_ ? endgames_.size() - 1 : 0;
}

/// Repeats the reduction with ever more lookahead, and skips a level when there is time for that.
void SuboptimalSolver::deepen_lookahead(const Control& control) {
  constexpr int kMaxLookahead = 10;
  constexpr double kCostGrowth = 2.7;
  const bool timed = control.limits.deadline != Clock::time_point::max();
  while (timed && lookahead_ < kMaxLookahead && !best_.should_stop(control) &&
         reduction_seconds_ * kCostGrowth < seconds_left(control)) {
    if (lookahead_ + 1 < kMaxLookahead &&
        reduction_seconds_ * kCostGrowth * kCostGrowth < seconds_left(control)) {
      ++lookahead_;
    }
    report_step(best_, "reduction", control);
    if (!reduce_with_more_lookahead(control)) return;
  }
}

void SuboptimalSolver::widen_near_goal_beam(const Control& control) {
  constexpr std::size_t kWidest = 1 << 17;
  for (; near_goal_width_ <= kWidest && !best_.should_stop(control); near_goal_width_ *= 4) {
    report_step(best_, fmt::format("width {}", near_goal_width_), control);
    auto found = tiles::near_goal_beam(best_.puzzle, best_.board, near_goal_width_, best_.length(),
                                       best_.remaining(control).limits);
    best_.counters += found.counters;
    if (found.solved()) {
      best_.offer(std::move(found.path), "retrace", "manhattan");
    } else if (best_.algorithm() != "retrace") {
      finish_by_reduction(found.path, 2, control);
    }
    if (best_.should_stop(control)) return;
  }
}

int SuboptimalSolver::moves_left(const Endgame& endgame) const {
  return static_cast<int>(best_.blank_path().size()) - static_cast<int>(endgame.moves);
}

/// Narrow beams run first, to give an early solution and to measure the speed. The last beam then
/// takes all the remaining time. It starts wider than that time allows, and narrows to finish in
/// time.
void SuboptimalSolver::widen_beams(const Control& control) {
  constexpr double kWidthGrowth = 6;
  assert(endgame_ < endgames_.size());
  while (!best_.should_stop(control) && moves_left(endgames_[endgame_]) > 0) {
    if (width_ > 0) try_larger_endgames(control);
    Endgame& endgame = endgames_[endgame_];
    const BeamSolver& beam = endgame.beam_solver();
    const double affordable = nodes_left(control) / moves_left(endgame);
    const double next = std::max(24.0, kWidthGrowth * static_cast<double>(width_));
    const bool last = width_ > 0 && affordable < 16 * next;
    const auto widest =
        static_cast<double>(beam.widest(control.limits.memory, moves_left(endgame)));
    const double width = std::min(last ? 4 * affordable : next, widest);
    if (std::min(width, affordable) < 1.5 * static_cast<double>(width_) || width < 1) return;
    const std::uint64_t before = best_.counters.expanded;
    run_beam(endgame, static_cast<std::size_t>(width), control);
    width_ = static_cast<std::size_t>(width);
    if (last) {
      // Record the mean width, unless memory limited it, so that leftover time can go wider.
      const std::size_t mean =
          (best_.counters.expanded - before) / std::max(moves_left(endgame), 1);
      if (width < widest) width_ = std::clamp<std::size_t>(mean, 1, width_);
    }
  }
}

double SuboptimalSolver::nodes_left(const Control& control) const {
  return std::min(static_cast<double>(best_.remaining(control).limits.nodes),
                  seconds_left(control) * nodes_per_second_);
}

/// A beam nearly halves the moves, so an affordable beam takes about a third of the nodes left.
bool SuboptimalSolver::can_afford(const Endgame& endgame, const Control& control) const {
  return !endgame.tried && nodes_left(control) > 1.5 *
                                                     min_reliable_width(endgame.board.puzzle.size) *
                                                     moves_left(endgame);
}

/// A beam needs far fewer moves than the reduction, so it gets the largest affordable endgame.
void SuboptimalSolver::try_larger_endgames(const Control& control) {
  for (std::size_t i = endgames_.size() - 1; i > endgame_ && !best_.should_stop(control); --i) {
    if (!can_afford(endgames_[i], control)) continue;
    endgames_[i].tried = true;
    const auto width = static_cast<std::size_t>(min_reliable_width(endgames_[i].board.puzzle.size));
    if (!run_beam(endgames_[i], width, control)) continue;
    endgame_ = i;
    width_ = width;
  }
}

bool SuboptimalSolver::run_beam(Endgame& endgame, std::size_t width, const Control& control) {
  const BeamSolver& beam = endgame.beam_solver();
  report_step(best_, fmt::format("width {}", width), control);
  Control quiet = best_.remaining(control);
  quiet.on_progress = {};
  const Clock::time_point begun = Clock::now();
  const auto found = beam.solve(endgame.board.tile_at, width, moves_left(endgame), quiet);
  best_.counters += found.counters;
  if (found.counters.expanded > 0) {
    nodes_per_second_ = static_cast<double>(found.counters.expanded) / seconds_since(begun);
  }
  if (!found.solved()) return false;
  tiles::BlankPath blank_path(reduction_.begin(), reduction_.begin() + endgame.moves);
  endgame.board.extend(blank_path, tiles::blank_path_of(found.path));
  return best_.offer(std::move(blank_path), endgame.moves > 0 ? "reduction+beam" : "beam",
                     beam.name());
}

void SuboptimalSolver::shorten_incumbent(const Control& control) {
  constexpr std::size_t kWidest = 96;
  for (std::size_t window = 16; window <= kWidest && !best_.should_stop(control); window += 8) {
    report_step(best_, fmt::format("windows of {}", window), control);
    tiles::BlankPath blank_path = best_.blank_path();
    best_.counters += tiles::take_shortcuts(blank_path, best_.puzzle.size, best_.blank, window,
                                            best_.remaining(control));
    const std::string algorithm = best_.algorithm();
    const std::string heuristic = best_.heuristic();
    best_.offer(std::move(blank_path), algorithm, heuristic);
  }
}

}  // namespace loyd::solver
