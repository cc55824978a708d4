// Internal. One run of a local search: its state, its cost, and the best state that it has seen.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/local_search/concepts.hpp"

namespace loyd {

template <LocalSearchProblem P>
class LocalSearchRun {
 public:
  using State = P::State;
  using Move = P::Move;
  using Cost = P::Cost;

  static constexpr bool kHasGoal = requires(const P& problem) { problem.goal(); };

  LocalSearchRun(P problem, Random random, LimitChecker& checker, std::uint64_t steps,
                 std::uint64_t evaluations)
      : problem_(std::move(problem)),
        random_(random),
        checker_(checker),
        steps_(steps),
        evaluations_(evaluations) {
    if constexpr (requires { problem_.restart(random_, checker_); }) {
      problem_.restart(random_, checker_);
    } else {
      problem_.restart(random_);
    }
    best_cost_ = cost_ = problem_.cost();
  }

  [[nodiscard]] const P& problem() const { return problem_; }
  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] LimitChecker& checker() { return checker_; }
  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] Cost best_cost() const { return best_cost_; }
  [[nodiscard]] std::uint64_t steps_taken() const { return checker_.counters().expanded; }
  [[nodiscard]] std::uint64_t steps_allowed() const { return steps_; }

  [[nodiscard]] bool solved() const {
    if constexpr (kHasGoal) return cost_ <= problem_.goal();
    return false;
  }

  /// Begins a step, unless the run has reached the goal or its length.
  [[nodiscard]] bool next_step() {
    if (solved() || steps_taken() >= steps_ || checker_.counters().generated >= evaluations_) {
      return false;
    }
    checker_.expand();
    return true;
  }

  /// Returns the move's delta, and counts the move as a generated node.
  [[nodiscard]] Cost evaluate_move(const Move& move) {
    checker_.generate();
    return problem_.delta(move);
  }

  /// Makes a move. The best state is saved only when the run is about to leave it for a worse
  /// state.
  void take(const Move& move, Cost delta) {
    if (at_best_ && delta > 0) save();
    std::size_t work = 0;
    if constexpr (std::same_as<decltype(problem_.apply(move)), std::size_t>) {
      work = problem_.apply(move);
    } else {
      problem_.apply(move);
    }
    if constexpr (kReplays) {
      journal_complete_ = journal_complete_ && journal_.size() < kJournalLength;
      if (journal_complete_) journal_.push_back(move);
    }
    cost_ += delta;
    if (cost_ < best_cost_) {
      best_cost_ = cost_;
      at_best_ = true;
    }
    checker_.spend(work);
  }

  /// Returns the best state. The run must not continue afterwards.
  [[nodiscard]] State release_best() {
    if (at_best_) save();
    return std::move(saved_);
  }

 private:
  static constexpr bool kReplays = requires(State& state, Move move) { P::replay(state, move); };
  static constexpr std::size_t kJournalLength = 1 << 14;

  void save() {
    at_best_ = false;
    if constexpr (kReplays) {
      if (std::exchange(journal_complete_, true)) {
        for (const Move& move : journal_) P::replay(saved_, move);
      } else {
        saved_ = problem_.state();
      }
      journal_.clear();
    } else {
      saved_ = problem_.state();
    }
  }

  P problem_;
  Random random_;
  LimitChecker& checker_;
  std::uint64_t steps_;
  std::uint64_t evaluations_;
  Cost cost_{};
  Cost best_cost_{};
  bool at_best_ = true;  // If not, `saved_` is the best.
  State saved_{};
  std::vector<Move> journal_;  // The moves since `saved_`, if `journal_complete_`.
  bool journal_complete_ = false;
};

/// Keeps the offered move with the least delta, and breaks ties uniformly at random.
template <class Move, class Cost>
class BestMoveSelector {
 public:
  void offer(const Move& move, Cost delta, Random& random) {
    if (ties_ > 0 && delta > delta_) return;
    ties_ = ties_ > 0 && delta == delta_ ? ties_ + 1 : 1;
    delta_ = delta;
    if (ties_ == 1 || random.below(ties_) == 0) move_ = move;
  }

  [[nodiscard]] bool found() const { return ties_ > 0; }
  [[nodiscard]] const Move& move() const { return move_; }
  [[nodiscard]] Cost delta() const { return delta_; }

 private:
  Move move_{};
  Cost delta_{};
  std::uint32_t ties_ = 0;
};

}  // namespace loyd
