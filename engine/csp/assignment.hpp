// Internal, exported. Makes a problem of constraints into one that every local search can work on.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/local_search/concepts.hpp"
#include "engine/local_search/local_search_run.hpp"

namespace loyd {

/// The base of problems whose state is an assignment. A move gives any variable any other value.
class AssignmentMoves {
 public:
  using State = Values;
  using Move = Change;
  using Cost = std::int64_t;

  AssignmentMoves(std::uint32_t variables, std::uint32_t values)
      : variable_count_(variables), value_count_(values) {}

  [[nodiscard]] std::uint32_t variable_count() const { return variable_count_; }
  [[nodiscard]] std::uint32_t value_count() const { return value_count_; }
  [[nodiscard]] const Values& state() const { return state_; }
  [[nodiscard]] static Cost goal() { return 0; }
  static void replay(Values& state, Change change) { state[change.variable] = change.value; }

  [[nodiscard]] Change random_move(Random& random) const {
    const std::uint32_t variable = random.below(variable_count_);
    return {variable, random.below_except(value_count_, state_[variable])};
  }
  void for_each_move(auto visit) const {
    for (std::uint32_t variable = 0; variable < variable_count_; ++variable) {
      for (std::uint32_t value = 0; value < value_count_; ++value) {
        if (value != state_[variable]) visit(Change{variable, value});
      }
    }
  }

 protected:
  Values state_;

 private:
  std::uint32_t variable_count_;
  std::uint32_t value_count_;
};

/// How a run's first values are chosen: at random, or each with the fewest conflicts so far.
enum class FirstValues : std::uint8_t { random, greedy };

/// Stores, for each value of each variable, the number of conflicts that the value would be in. So
/// evaluating a move takes two reads, and making it takes one pass over its conflicts.
template <Constraints C>
class Assignment : public AssignmentMoves {
 public:
  /// `value_count()` must be positive. A variable starts with its hint, if the hint is a valid
  /// value. Both `constraints` and `hints` must outlive the assignment.
  explicit Assignment(const C& constraints, FirstValues first = FirstValues::greedy,
                      std::span<const std::uint32_t> hints = {})
      : AssignmentMoves(constraints.variable_count(), constraints.value_count()),
        constraints_(&constraints),
        first_(first),
        hints_(hints) {}

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(std::uint32_t) * variable_count() * (value_count() + std::size_t{5});
  }

  void restart(Random& random, LimitChecker& checker) {
    checker.fill(conflicts_, std::size_t{variable_count()} * value_count());
    checker.fill(state_, variable_count(), kNone);
    checker.fill(position_, variable_count(), kNone);
    conflicted_.clear();
    for (std::uint32_t variable = 0; variable < hints_.size(); ++variable) {
      if (hints_[variable] < value_count()) checker.spend(1 + assign({variable, hints_[variable]}));
    }
    for (std::uint32_t variable = 0; variable < variable_count(); ++variable) {
      if (state_[variable] != kNone) continue;
      checker.spend(value_count() + assign(first_choice(variable, random)));
    }
  }

  [[nodiscard]] Cost cost() const {
    Cost ends = 0;
    for (const std::uint32_t variable : conflicted_)
      ends += conflicts({variable, state_[variable]});
    return ends / 2;
  }
  [[nodiscard]] Cost delta(Change change) const {
    return conflicts(change) - conflicts({change.variable, state_[change.variable]});
  }
  /// Returns the work that it took.
  std::size_t apply(Change change) {
    constraints_->for_each_conflict({change.variable, state_[change.variable]}, [&](Change other) {
      if (--conflicts_[cell(other)] == 0 && holds(other)) unmark_conflicted(other.variable);
    });
    if (position_[change.variable] != kNone) unmark_conflicted(change.variable);
    return 2 * assign(change);
  }
  [[nodiscard]] std::span<const std::uint32_t> conflicted() const { return conflicted_; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  [[nodiscard]] std::size_t cell(Change change) const {
    return (std::size_t{change.variable} * value_count()) + change.value;
  }
  [[nodiscard]] Cost conflicts(Change change) const { return conflicts_[cell(change)]; }
  [[nodiscard]] bool holds(Change change) const { return state_[change.variable] == change.value; }

  [[nodiscard]] Change first_choice(std::uint32_t variable, Random& random) const {
    if (first_ == FirstValues::random) return {variable, random.below(value_count())};
    BestMoveSelector<Change, Cost> best;
    for (std::uint32_t value = 0; value < value_count(); ++value) {
      best.offer({variable, value}, conflicts({variable, value}), random);
    }
    return best.move();
  }

  /// Returns the number of values that the change rules out.
  std::size_t assign(Change change) {
    state_[change.variable] = change.value;
    if (conflicts(change) > 0) mark_conflicted(change.variable);
    std::size_t count = 0;
    constraints_->for_each_conflict(change, [&](Change other) {
      if (conflicts_[cell(other)]++ == 0 && holds(other)) mark_conflicted(other.variable);
      ++count;
    });
    return count;
  }

  void mark_conflicted(std::uint32_t variable) {
    position_[variable] = conflicted_.size();
    conflicted_.push_back(variable);
  }
  void unmark_conflicted(std::uint32_t variable) {
    assert(position_[variable] != kNone);
    conflicted_[position_[variable]] = conflicted_.back();
    position_[conflicted_.back()] = position_[variable];
    position_[variable] = kNone;
    conflicted_.pop_back();
  }

  const C* constraints_;
  FirstValues first_;
  std::span<const std::uint32_t> hints_;
  std::vector<std::uint32_t> conflicts_;
  std::vector<std::uint32_t> conflicted_;
  std::vector<std::uint32_t> position_;  // The index of each variable in `conflicted_`.
};

}  // namespace loyd
