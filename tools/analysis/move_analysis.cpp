#include "tools/analysis/move_analysis.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "tools/solver/fast/incumbent.hpp"
#include "tools/solver/partial/partial_solver.hpp"

namespace loyd::analysis {
namespace {

/// Removes the steps that are taken straight back.
std::vector<Tile> without_reversals(std::span<const Tile> tiles) {
  std::vector<Tile> direct;
  direct.reserve(tiles.size());
  for (const Tile tile : tiles) {
    if (!direct.empty() && direct.back() == tile) {
      direct.pop_back();
    } else {
      direct.push_back(tile);
    }
  }
  return direct;
}

class MoveAnalyzer {
 public:
  MoveAnalyzer(Solver& solver, const Board& board, std::span<const Tile> tiles,
               const SolveOptions& options)
      : solver_(solver),
        options_(options),
        deadline_(deadline_in(options.time_limit.value_or(1e10))),
        tiles_(tiles),
        start_(board),
        end_(solver::after(board, tiles)),
        last_(solver::count_moves(board, tiles, options.metric)) {
    if (!options.goal.is_met_by(end_)) return;
    result_.add_bounds(last_, {0, 0});
    result_.add_bounds(0,
                       {0, solver::count_moves(board, without_reversals(tiles), options.metric)});
  }

  MoveAnalysis run(bool analyze) && {
    // The first bound alone proves many solutions of large boards optimal.
    if (start_.size().cells() > 16) result_.add_bounds(0, {.least = bound_without_search()});
    find_distance(last_, end_, 0.3);
    find_distance(0, start_, analyze ? 0.5 : 1);
    result_.cut_short = !result_.distance(0).exact() || !result_.distance(last_).exact();
    if (analyze && !analyze_positions()) result_.cut_short = true;
    return std::move(result_);
  }

 private:
  [[nodiscard]] int bound_without_search() const {
    if (solver::is_partial(options_))
      return solver::PartialSolver(solver_, start_, options_).manhattan_distance();
    const tiles::Relabelling labels(options_.goal.board(start_.size()));
    const tiles::Puzzle puzzle{start_.size(), labels.goal().blank(), options_.metric};
    return solver::Incumbent(puzzle, labels.relabel(start_)).lower_bound();
  }

  /// Searches for at most `share` of the time that is left.
  Distance measure(const Board& board, double share) {
    SolveOptions options = options_;
    if (options.time_limit) {
      options.time_limit = seconds_until(deadline_) * share;
      if (*options.time_limit <= 0) return {};
    }
    options.fast = !has_optimal_search(board.size(), options);
    const Solution solution = solver_.solve(board, options);
    if (solution.status == Status::optimal) return {solution.length, solution.length};
    return {solution.lower_bound, solution.solved() ? solution.length : Distance::kUnknown};
  }

  bool find_distance(int index, const Board& board, double share) {
    if (!result_.distance(index).exact()) result_.add_bounds(index, measure(board, share));
    return result_.distance(index).exact();
  }

  /// `played` is the move that was made from the position, and is empty at the last position.
  bool find_best(int index, const Board& board, std::span<const Tile> played) {
    const int distance = result_.distance(index).least;
    if (distance == 0) return true;
    std::vector<solver::MovedTiles> best;
    for (solver::MovedTiles& slide :
         solver::legal_moves(board, options_.metric, solver::LockedTiles(board, options_.lock))) {
      const Distance next = std::ranges::equal(slide, played)
                                ? result_.distance(index + 1)
                                : measure(solver::after(board, slide), 1);
      if (next.least < distance && next.most >= distance) return false;
      if (next.most < distance) best.push_back(std::move(slide));
    }
    result_.set_best(index, std::move(best));
    return true;
  }

  /// Positions get harder towards the start, so the analysis runs from the end. Returns false if a
  /// limit stops it.
  bool analyze_positions() {
    Board board = end_;
    std::span<const Tile> earlier = tiles_;
    std::span<const Tile> played;
    for (int index = last_;; --index) {
      if (!find_distance(index, board, 1)) return false;
      const bool wanted = index == 0 || index == last_ || result_.wasted(index) > 0;
      if (wanted && !find_best(index, board, played)) return false;
      if (index == 0) return true;
      played =
          earlier.last(solver::play_move(board, std::views::reverse(earlier), options_.metric));
      earlier = earlier.first(earlier.size() - played.size());
    }
  }

  Solver& solver_;
  const SolveOptions& options_;
  Clock::time_point deadline_;
  std::span<const Tile> tiles_;
  const Board& start_;
  Board end_;
  int last_;  // The index of the last position.
  MoveAnalysis result_;
};

}  // namespace

bool has_optimal_search(Size size, const SolveOptions& options) {
  return options.metric == Metric::stm || size.cells() <= tiles::kMaxMtmCells ||
         solver::is_partial(options);
}

bool Distance::tighten(Distance other, int away) {
  const Distance old = *this;
  least = std::max(least, other.least - away);
  most = std::min(most, other.most + away);
  return least != old.least || most != old.most;
}

Distance MoveAnalysis::distance(int index) const {
  Distance bounds;
  const auto next = distances_.lower_bound(index);
  if (next != distances_.end()) bounds.tighten(next->second, next->first - index);
  if (next != distances_.begin()) {
    const auto& [at, known] = *std::prev(next);
    bounds.tighten(known, index - at);
  }
  return bounds;
}

std::optional<int> MoveAnalysis::wasted(int index) const {
  const Distance before = distance(index);
  const Distance after = distance(index + 1);
  if (!before.exact() || !after.exact()) return std::nullopt;
  return after.least + 1 - before.least;
}

std::span<const solver::MovedTiles> MoveAnalysis::best(int index) const {
  const auto found = best_.find(index);
  if (found == best_.end()) return {};
  return found->second;
}

void MoveAnalysis::add_bounds(int index, Distance bounds) {
  bounds.tighten(distance(index), 0);
  const auto added = distances_.insert_or_assign(index, bounds).first;
  auto later = std::next(added);
  while (later != distances_.end() && later->second.tighten(bounds, later->first - index)) ++later;
  auto earlier = std::make_reverse_iterator(added);
  while (earlier != distances_.rend() && earlier->second.tighten(bounds, index - earlier->first)) {
    ++earlier;
  }
}

void MoveAnalysis::set_best(int index, std::vector<solver::MovedTiles> moves) {
  best_[index] = std::move(moves);
}

MoveAnalysis analyze_moves(Solver& solver, const Board& board, std::span<const Tile> tiles,
                           const SolveOptions& options, bool analyze) {
  return MoveAnalyzer(solver, board, tiles, options).run(analyze);
}

}  // namespace loyd::analysis
