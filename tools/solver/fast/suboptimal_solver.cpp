#include "tools/solver/fast/suboptimal_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/domains/tiles/suboptimal/methods.hpp"

namespace loyd::solver {
namespace {

/// Up to here, even a narrow beam does better on the whole board than after some reduction.
constexpr int kWholeBeamCells = 64;

/// A narrower beam is apt to lose its way on a random board of this size.
double safe_width(Size size) { return std::pow(size.cells(), 3) / 1500; }

bool is_near_home(const Incumbent& best) {
  const Size size = best.puzzle.size;
  int astray = 0;
  int steps = 0;
  for (int cell = 0; cell < size.cells(); ++cell) {
    astray += best.homes[cell] != cell ? 1 : 0;
    steps += size.distance(cell, best.homes[cell]);
  }
  return size.cells() > kWholeBeamCells && steps < 3 * astray;
}

double seconds_left(const Control& control) { return -seconds_since(control.limits.deadline); }

void announce_step(const Incumbent& best, std::string_view step, const Control& control) {
  if (!control.on_progress) return;
  control.on_progress({.task = fmt::format("{} moves so far; {}", best.length(), step),
                       .share = 0,
                       .expanded = best.counters.expanded});
}

}  // namespace

SuboptimalSolver::SuboptimalSolver(Incumbent& best, std::optional<BeamSolver> beam)
    : best_(best), given_(std::move(beam)), near_home_(is_near_home(best)) {}

void SuboptimalSolver::start(const Control& control) {
  if (best_.optimal() || lookahead_ > 0) return;
  reduce_again(control);
}

void SuboptimalSolver::improve(const Control& control) {
  if (endgames_.empty()) return;
  if (near_home_) widen_near_goal_beam(best_.share_of(control, 0.5));
  const bool large = best_.puzzle.size.cells() > kWholeBeamCells;
  const Endgame& largest = endgames_.back();
  const bool whole =
      largest.moves == 0 && (endgame_ + 1 == endgames_.size() || can_afford(largest, control));
  if (!best_.should_stop(control) && !whole && best_.algorithm() != "retrace") {
    // Each part of the solution gets time in proportion to its length.
    const double before = std::max(0.1, static_cast<double>(largest.moves) / reduction_.size());
    if (!near_home_ && opening_.empty()) sort_first(best_.share_of(control, 0.85 * before));
    look_farther(best_.share_of(control, 0.5 * before));
  }
  widen_beams(large ? best_.share_of(control, endgames_.back().moves > 0 ? 0.7 : 0.97) : control);
  // On a small board the windows seldom gain anything, and must not keep a proof waiting.
  shorten_incumbent(large ? control : best_.share_of(control, 0.1));
}

void SuboptimalSolver::search(std::uint64_t nodes, Control control) {
  if (endgames_.empty()) return;
  control.limits.nodes = std::min(control.limits.nodes, best_.counters.expanded + nodes);
  if (near_home_) widen_near_goal_beam(best_.share_of(control, 0.7));
  widen_beams(control);
}

bool SuboptimalSolver::reduce_again(const Control& control) {
  const Clock::time_point begun = Clock::now();
  if (!finish_by_reduction(opening_, lookahead_ + 1, control)) return false;
  ++lookahead_;
  reduction_seconds_ = seconds_since(begun);
  return true;
}

bool SuboptimalSolver::finish_by_reduction(const tiles::BlankPath& opening, int lookahead,
                                           const Control& control) {
  tiles::TileAtCell homes = best_.homes;
  tiles::follow(best_.puzzle, homes, opening);
  std::optional<tiles::Reduction> rest =
      tiles::reduce(best_.puzzle, std::move(homes), lookahead, control.limits);
  if (!rest) return false;
  rest->blank_path.insert(rest->blank_path.begin(), opening.begin(), opening.end());
  for (tiles::Reduction::Stage& stage : rest->stages) stage.moves += opening.size();
  take(std::move(*rest));
  return true;
}

/// Uses the deepest rough sort that there is time for. One that is cut short still serves.
void SuboptimalSolver::sort_first(const Control& control) {
  constexpr int kDeepest = 10;
  constexpr double kDearer = 5.5;  // For two more moves of depth.
  if (control.limits.deadline == Clock::time_point::max() || best_.puzzle.metric == Metric::mtm)
    return;
  // A sort makes about 1.5 moves for each step of the bound. Its speed is tried on the first few.
  int depth = 4;
  const Clock::time_point tried = Clock::now();
  const std::size_t moves =
      tiles::greedy_presort(best_.puzzle, best_.homes, depth, best_.share_of(control, 0.04).limits)
          .size();
  double seconds = seconds_since(tried) *
                   std::max(1.0, 1.5 * best_.lower_bound() / static_cast<double>(moves + 1));
  while (depth < kDeepest && (seconds *= kDearer) < 1.3 * seconds_left(control)) depth += 2;
  Control sorting = control;
  sorting.limits.deadline =
      deadline_in(std::max(0.0, seconds_left(control) - (2 * reduction_seconds_)));
  announce_step(best_, "rough sort", control);
  tiles::BlankPath opening =
      tiles::greedy_presort(best_.puzzle, best_.homes, depth, sorting.limits);
  const std::size_t before = reduction_.size();
  const Clock::time_point begun = Clock::now();
  if (!finish_by_reduction(opening, 1, control) || reduction_.size() == before) return;
  opening_ = std::move(opening);
  lookahead_ = 1;
  reduction_seconds_ = seconds_since(begun);
}

void SuboptimalSolver::take(tiles::Reduction reduction) {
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
  if (given_ || size.cells() <= kWholeBeamCells) {
    endgames_.push_back({0, {best_.puzzle, best_.homes, {0, 0, size.height, size.width}}, given_});
    return;
  }
  tiles::TileAtCell homes = best_.homes;
  std::size_t made = 0;
  int blank = best_.blank;
  int most = BeamSolver::kMostCells;
  for (const auto& [moves, area] : reduction.stages) {
    const int cells = area.size().cells();
    if (cells > most) continue;
    for (; made < moves; blank = reduction.blank_path[made++]) {
      std::swap(homes[blank], homes[reduction.blank_path[made]]);
    }
    endgames_.push_back({moves, {best_.puzzle, homes, area}, std::nullopt});
    if (cells <= 36) break;
    most = cells * 5 / 6;
  }
  std::ranges::reverse(endgames_);
  endgame_ = near_home_ ? endgames_.size() - 1 : 0;
}

/// Goes straight to the greatest foresight that there is time for, by way of one that times it.
void SuboptimalSolver::look_farther(const Control& control) {
  constexpr int kMostLookahead = 10;
  constexpr double kDearer = 2.7;
  const bool timed = control.limits.deadline != Clock::time_point::max();
  while (timed && lookahead_ < kMostLookahead && !best_.should_stop(control) &&
         reduction_seconds_ * kDearer < seconds_left(control)) {
    if (lookahead_ + 1 < kMostLookahead &&
        reduction_seconds_ * kDearer * kDearer < seconds_left(control)) {
      ++lookahead_;
    }
    announce_step(best_, "reduction", control);
    if (!reduce_again(control)) return;
  }
}

void SuboptimalSolver::widen_near_goal_beam(const Control& control) {
  constexpr std::size_t kWidest = 1 << 17;
  for (; near_goal_width_ <= kWidest && !best_.should_stop(control); near_goal_width_ *= 4) {
    announce_step(best_, fmt::format("width {}", near_goal_width_), control);
    auto found = tiles::near_goal_beam(best_.puzzle, best_.homes, near_goal_width_, best_.length(),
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

/// Narrow beams come first, for something to show and to measure the speed. Then one run takes all
/// that is left: it is given more width than that allows, and narrows itself to arrive in time.
void SuboptimalSolver::widen_beams(const Control& control) {
  constexpr double kRise = 6;
  while (!best_.should_stop(control) && moves_left(endgames_[endgame_]) > 0) {
    if (width_ > 0) take_larger_endgame(control);
    Endgame& endgame = endgames_[endgame_];
    if (!endgame.beam) endgame.beam.emplace(endgame.board.puzzle);
    const double affordable = nodes_left(control) / moves_left(endgame);
    const double next = std::max(24.0, kRise * static_cast<double>(width_));
    const bool last = width_ > 0 && affordable < 16 * next;
    const auto widest =
        static_cast<double>(endgame.beam->widest(control.limits.memory, moves_left(endgame)));
    const double width = std::min(last ? 4 * affordable : next, widest);
    if (std::min(width, affordable) < 1.5 * static_cast<double>(width_) || width < 1) return;
    const std::uint64_t before = best_.counters.expanded;
    run_beam(endgame, static_cast<std::size_t>(width), control);
    width_ = static_cast<std::size_t>(width);
    if (last) {
      // The width that it came to, unless memory set that. Any time that is left may beat it.
      const std::size_t mean =
          (best_.counters.expanded - before) / std::max(moves_left(endgame), 1);
      if (width < widest) width_ = std::clamp<std::size_t>(mean, 1, width_);
    }
  }
}

double SuboptimalSolver::nodes_left(const Control& control) const {
  return std::min(static_cast<double>(best_.remaining(control).limits.nodes),
                  seconds_left(control) * nodes_a_second_);
}

/// Its beam would take about a third of what is left, since it nearly halves the moves.
bool SuboptimalSolver::can_afford(const Endgame& endgame, const Control& control) const {
  return !endgame.tried &&
         nodes_left(control) > 1.5 * safe_width(endgame.board.puzzle.size) * moves_left(endgame);
}

/// A beam takes far fewer moves than the reduction, so it gets as much of the board as it safely
/// can.
void SuboptimalSolver::take_larger_endgame(const Control& control) {
  for (std::size_t i = endgames_.size() - 1; i > endgame_ && !best_.should_stop(control); --i) {
    if (!can_afford(endgames_[i], control)) continue;
    endgames_[i].tried = true;
    const auto width = static_cast<std::size_t>(safe_width(endgames_[i].board.puzzle.size));
    if (!run_beam(endgames_[i], width, control)) continue;
    endgame_ = i;
    width_ = width;
  }
}

bool SuboptimalSolver::run_beam(Endgame& endgame, std::size_t width, const Control& control) {
  if (!endgame.beam) endgame.beam.emplace(endgame.board.puzzle);
  announce_step(best_, fmt::format("width {}", width), control);
  Control quiet = best_.remaining(control);
  quiet.on_progress = {};
  const Clock::time_point begun = Clock::now();
  const auto found = endgame.beam->solve(endgame.board.tile_at, width, moves_left(endgame), quiet);
  best_.counters += found.counters;
  if (found.counters.expanded > 0) {
    nodes_a_second_ = static_cast<double>(found.counters.expanded) / seconds_since(begun);
  }
  if (!found.solved()) return false;
  tiles::BlankPath blank_path(reduction_.begin(), reduction_.begin() + endgame.moves);
  endgame.board.extend(blank_path, tiles::blank_path_of(found.path));
  return best_.offer(std::move(blank_path), endgame.moves > 0 ? "reduction+beam" : "beam",
                     endgame.beam->name());
}

void SuboptimalSolver::shorten_incumbent(const Control& control) {
  constexpr std::size_t kWidest = 96;
  for (std::size_t window = 16; window <= kWidest && !best_.should_stop(control); window += 8) {
    announce_step(best_, fmt::format("windows of {}", window), control);
    tiles::BlankPath blank_path = best_.blank_path();
    best_.counters += tiles::take_shortcuts(blank_path, best_.puzzle.size, best_.blank, window,
                                            best_.remaining(control));
    const std::string algorithm = best_.algorithm();
    const std::string heuristic = best_.heuristic();
    best_.offer(std::move(blank_path), algorithm, heuristic);
  }
}

}  // namespace loyd::solver
