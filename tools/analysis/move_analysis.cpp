#include "tools/analysis/move_analysis.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

namespace loyd::analysis {
namespace {

/// Neighbouring positions are at most one move apart, so each search also bounds the distances of
/// the positions around it. Along an optimal stretch of moves those bounds are exact.
class MoveAnalyzer {
 public:
  MoveAnalyzer(Solver& solver, const Board& board, std::span<const Tile> tiles,
               const SolveOptions& options)
      : solver_(solver),
        options_(options),
        start_(board),
        end_(solver::after(board, tiles)),
        deadline_(deadline_in(options.time_limit.value_or(1e10))) {
    result_.moves = solver::group_into_moves(board, tiles, options.metric);
    result_.distances.resize(last() + 1);
    result_.best.resize(last() + 1);
    if (end_ != options.goal.board(board.size())) return;
    tighten_bounds(last(), {0, 0});
    std::vector<Tile> direct;  // Without the steps that are taken straight back.
    for (const Tile tile : tiles) {
      if (!direct.empty() && direct.back() == tile) {
        direct.pop_back();
      } else {
        direct.push_back(tile);
      }
    }
    tighten_bounds(
        0, {0, static_cast<int>(solver::group_into_moves(board, direct, options.metric).size())});
  }

  MoveAnalysis run(bool analyze) && {
    // The first bound alone proves many solutions of large boards optimal.
    SolveOptions root_only = options_;
    root_only.node_limit = 1;
    if (start_.size().cells() > 16)
      tighten_bounds(0, distance_in(solver_.solve(start_, root_only)));
    find_distance(last(), end_, 0.3);
    find_distance(0, start_, analyze ? 0.5 : 1);
    result_.cut_short = !result_.distances.front().exact() || !result_.distances.back().exact();
    if (analyze && !analyze_positions()) result_.cut_short = true;
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::size_t last() const { return result_.moves.size(); }

  static Distance distance_in(const Solution& solution) {
    if (solution.status == Status::optimal) return {solution.length, solution.length};
    return {solution.lower_bound, solution.solved() ? solution.length : Distance::kUnknown};
  }

  /// Searches for at most `share` of the time that is left.
  Distance measure(const Board& board, double share) {
    SolveOptions options = options_;
    if (options.time_limit) {
      options.time_limit = -seconds_since(deadline_) * share;
      if (*options.time_limit <= 0) return {};
    }
    return distance_in(solver_.solve(board, options));
  }

  bool find_distance(std::size_t index, const Board& board, double share) {
    if (!result_.distances[index].exact()) tighten_bounds(index, measure(board, share));
    return result_.distances[index].exact();
  }

  void tighten_bounds(std::size_t index, Distance distance) {
    const auto narrow = [&](std::size_t at, int away) {
      Distance& known = result_.distances[at];
      const Distance old = known;
      known.least = std::max(known.least, distance.least - away);
      known.most = std::min(known.most, distance.most + away);
      return known.least != old.least || known.most != old.most;
    };
    narrow(index, 0);
    for (int away = 1; index + away <= last() && narrow(index + away, away);) ++away;
    for (int away = 1; std::cmp_less_equal(away, index) && narrow(index - away, away);) ++away;
  }

  bool find_best(std::size_t index, const Board& board) {
    const int distance = result_.distances[index].least;
    if (distance == 0) return true;
    std::vector<solver::MovedTiles> best;
    for (solver::MovedTiles& slide : solver::legal_moves(board, options_.metric)) {
      const bool played = index < last() && slide == result_.moves[index];
      const Distance next =
          played ? result_.distances[index + 1] : measure(solver::after(board, slide), 1);
      if (next.least < distance && next.most >= distance) return false;
      if (next.most < distance) best.push_back(std::move(slide));
    }
    result_.best[index] = std::move(best);
    return true;
  }

  /// Positions get harder towards the start, so the analysis runs from the end. Returns false if a
  /// limit stops it.
  bool analyze_positions() {
    Board board = end_;
    for (std::size_t index = last();; --index) {
      if (!find_distance(index, board, 1)) return false;
      const bool wanted = index == 0 || index == last() || result_.wasted(index) > 0;
      if (wanted && !find_best(index, board)) return false;
      if (index == 0) return true;
      for (const Tile tile : std::views::reverse(result_.moves[index - 1])) board.slide(tile);
    }
  }

  Solver& solver_;
  const SolveOptions& options_;
  const Board& start_;
  Board end_;
  Clock::time_point deadline_;
  MoveAnalysis result_;
};

}  // namespace

std::optional<int> MoveAnalysis::wasted(std::size_t index) const {
  assert(index < moves.size());
  if (!distances[index].exact() || !distances[index + 1].exact()) return std::nullopt;
  return distances[index + 1].least + 1 - distances[index].least;
}

MoveAnalysis analyze_moves(Solver& solver, const Board& board, std::span<const Tile> tiles,
                           const SolveOptions& options, bool analyze) {
  return MoveAnalyzer(solver, board, tiles, options).run(analyze);
}

}  // namespace loyd::analysis
