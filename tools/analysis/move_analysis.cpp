#include "tools/analysis/move_analysis.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loyd {
namespace {

/// Neighbouring positions are at most one move apart, so each search also bounds the positions
/// around it, and along an optimal stretch settles them all.
class Reviewer {
 public:
  Reviewer(Solver& solver, const Board& board, std::span<const Tile> tiles,
           const SolveOptions& options)
      : solver_(solver),
        options_(options),
        start_(board),
        end_(after(board, tiles)),
        deadline_(deadline_in(options.time_limit.value_or(1e10))) {
    review_.moves = slides_of(board, tiles, options.metric);
    review_.distances.resize(last() + 1);
    review_.best.resize(last() + 1);
    if (end_ != options.goal.board(board.size())) return;
    learn(last(), {0, 0});
    std::vector<Tile> direct;  // Without the steps that are taken straight back.
    for (const Tile tile : tiles) {
      if (!direct.empty() && direct.back() == tile) {
        direct.pop_back();
      } else {
        direct.push_back(tile);
      }
    }
    learn(0, {0, static_cast<int>(slides_of(board, direct, options.metric).size())});
  }

  Review run(bool analyze) && {
    // The first bound alone proves many solutions of large boards optimal.
    SolveOptions glance = options_;
    glance.node_limit = 1;
    if (start_.size().cells() > 16) learn(0, distance_in(solver_.solve(start_, glance)));
    settle(last(), end_, 0.3);
    settle(0, start_, analyze ? 0.5 : 1);
    review_.cut_short = !review_.distances.front().exact() || !review_.distances.back().exact();
    if (analyze) {
      // Positions get harder towards the start, so the end is sure to be judged.
      each_backwards([&](std::size_t index, const Board& board) {
        if (!settle(index, board, 1)) return false;
        const bool asked = index == 0 || index == last() || review_.wasted(index) > 0;
        return !asked || find_best(index, board);
      });
    }
    return std::move(review_);
  }

 private:
  [[nodiscard]] std::size_t last() const { return review_.moves.size(); }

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

  bool settle(std::size_t index, const Board& board, double share) {
    if (!review_.distances[index].exact()) learn(index, measure(board, share));
    return review_.distances[index].exact();
  }

  void learn(std::size_t index, Distance distance) {
    const auto narrow = [&](std::size_t at, int away) {
      Distance& known = review_.distances[at];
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
    const int distance = review_.distances[index].least;
    if (distance == 0) return true;
    std::vector<TileRun> best;
    for (TileRun& slide : slides_from(board, options_.metric)) {
      const bool played = index < last() && slide == review_.moves[index];
      const Distance next = played ? review_.distances[index + 1] : measure(after(board, slide), 1);
      if (next.least < distance && next.most >= distance) return false;
      if (next.most < distance) best.push_back(std::move(slide));
    }
    review_.best[index] = std::move(best);
    return true;
  }

  template <class Visit>
  void each_backwards(Visit visit) {
    Board board = end_;
    for (std::size_t index = last(); visit(index, board); --index) {
      if (index == 0) return;
      for (const Tile tile : std::views::reverse(review_.moves[index - 1])) board.slide(tile);
    }
    review_.cut_short = true;
  }

  Solver& solver_;
  const SolveOptions& options_;
  const Board& start_;
  Board end_;
  Clock::time_point deadline_;
  Review review_;
};

}  // namespace

std::optional<int> Review::wasted(std::size_t index) const {
  if (!distances[index].exact() || !distances[index + 1].exact()) return std::nullopt;
  return distances[index + 1].least + 1 - distances[index].least;
}

Review review_moves(Solver& solver, const Board& board, std::span<const Tile> tiles,
                    const SolveOptions& options, bool analyze) {
  return Reviewer(solver, board, tiles, options).run(analyze);
}

}  // namespace loyd
