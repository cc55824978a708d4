// Internal, exported. The depth-first search over partial assignments, with its options and result.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/csp/variable_queue.hpp"
#include "engine/local_search/concepts.hpp"

namespace loyd {

struct BacktrackOptions {
  bool forward_checking = true;    ///< Go back as soon as some variable has no value left.
  bool most_constrained = true;    ///< Take next the variable with the fewest values left.
  bool most_constraining = true;   ///< Then the one with the most unassigned neighbours.
  bool least_constraining = true;  ///< Try first the value that rules out the fewest others.
  std::uint64_t seed = 0;          ///< Orders the values that tie; 0 keeps them ascending.
  std::vector<Change> given = {};  ///< Fixed values, at most one for each variable.
};

struct BacktrackResult {
  /// `feasible` with a solution or a whole count above 0, `unsolvable` after trying everything.
  Status status = Status::limit;
  Values values;                ///< From `backtrack`, the solution.
  std::uint64_t solutions = 0;  ///< After a limit, those found so far.
  Counters counters;            ///< These count chosen variables and tried values.
};

}  // namespace loyd

namespace loyd::csp {

/// For each value of each variable, the search counts the assigned variables that rule the value
/// out, so it needs no undo log. The stack is explicit, since there may be millions of variables.
template <Constraints C>
class Backtracker {
 public:
  /// With `break_symmetry`, only one of the values that no variable has yet is tried.
  Backtracker(const C& constraints, const BacktrackOptions& options, bool break_symmetry,
              LimitChecker& checker)
      : constraints_(constraints),
        options_(options),
        break_symmetry_(break_symmetry),
        checker_(checker),
        random_(options.seed),
        value_count_(constraints.value_count()),
        queue_(constraints.variable_count(), value_count_, options.most_constrained,
               options.most_constraining, checker) {
    checker.fill(values_, constraints.variable_count(), kNone);
    checker.fill(blockers_, values_.size() * value_count_);
    levels_.reserve(values_.size());
    untried_.reserve(blockers_.size());
    for (std::uint32_t variable = 0; variable < values_.size(); ++variable) {
      update_degrees(variable, 1);
    }
  }

  [[nodiscard]] static std::size_t bytes(const C& constraints) {
    return constraints.variable_count() * ((std::size_t{8} * constraints.value_count()) + 32);
  }

  /// Calls `found(values)` with each solution, until that returns false. The search descends below
  /// an assignment of `depth` variables only if `enter(depth)` is true.
  void run(auto found, auto enter) {
    if (values_.empty()) {
      if (enter(0)) found(values_);
      return;
    }
    open_level(0);
    while (!levels_.empty()) {
      const Level level = levels_.back();
      if (values_[level.variable] != kNone) retract(level.variable);
      if (untried_.size() == level.first_untried) {
        close_level();
        continue;
      }
      const std::uint32_t value = untried_.back();
      untried_.pop_back();
      const bool wipes_out = assign({level.variable, value});
      if ((wipes_out && options_.forward_checking) || !enter(levels_.size())) continue;
      if (levels_.size() < values_.size()) {
        open_level(std::max(level.first_unused, value + 1));
      } else if (!found(values_)) {
        return;
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Level {
    std::uint32_t variable;
    std::uint32_t first_unused;  // No variable above this level has this value, or a greater.
    std::size_t first_untried;   // Where its values begin in `untried_`.
  };

  [[nodiscard]] std::uint32_t& blockers(Change change) {
    return blockers_[(std::size_t{change.variable} * value_count_) + change.value];
  }

  void open_level(std::uint32_t first_unused) {
    checker_.expand();
    const bool given = levels_.size() < options_.given.size();
    const Change first = given ? options_.given[levels_.size()] : Change{queue_.next(), 0};
    std::uint32_t end = break_symmetry_ ? std::min(first_unused + 1, value_count_) : value_count_;
    if (given) end = first.value + 1;
    levels_.push_back({first.variable, first_unused, untried_.size()});
    for (std::uint32_t value = end; value-- > first.value;) {
      if (blockers({first.variable, value}) == 0) untried_.push_back(value);
    }
    checker_.spend(value_count_);
    order_values(levels_.back());
    queue_.toggle_assigned(first.variable);
    update_degrees(first.variable, -1);
  }

  void close_level() {
    queue_.toggle_assigned(levels_.back().variable);
    update_degrees(levels_.back().variable, 1);
    levels_.pop_back();
  }

  /// The value to try first goes last.
  void order_values(const Level& level) {
    const std::span values = std::span(untried_).subspan(level.first_untried);
    if (values.size() < 2 || (!options_.least_constraining && options_.seed == 0)) return;
    ranked_.clear();
    for (const std::uint32_t value : values) {
      ranked_.emplace_back(options_.least_constraining ? ruled_out({level.variable, value}) : 0,
                           options_.seed != 0 ? random_.below(kNone) : 0, value);
    }
    std::ranges::sort(ranked_, std::greater());
    std::ranges::transform(ranked_, values.begin(), [](auto& rank) { return std::get<2>(rank); });
  }

  /// How many values that are still open `choice` would close.
  [[nodiscard]] std::uint32_t ruled_out(Change choice) {
    std::uint32_t count = 0;
    std::size_t work = 0;
    constraints_.for_each_conflict(choice, [&](Change other) {
      count += static_cast<int>(!queue_.assigned(other.variable)) & (blockers(other) == 0);
      ++work;
    });
    checker_.spend(work);
    return count;
  }

  /// Returns whether some variable has lost its last value.
  bool assign(Change choice) {
    assert(values_[choice.variable] == kNone && blockers(choice) == 0);
    values_[choice.variable] = choice.value;
    bool wipes_out = false;
    std::size_t work = 0;
    constraints_.for_each_conflict(choice, [&](Change other) {
      queue_.add_values(other.variable, blockers(other)++ == 0 ? -1 : 0);
      wipes_out |= queue_.wiped_out(other.variable);
      ++work;
    });
    checker_.generate();
    checker_.spend(4 * work);
    return wipes_out;
  }

  void retract(std::uint32_t variable) {
    constraints_.for_each_conflict({variable, values_[variable]}, [&](Change other) {
      queue_.add_values(other.variable, --blockers(other) == 0 ? 1 : 0);
    });
    values_[variable] = kNone;
  }

  void update_degrees([[maybe_unused]] std::uint32_t variable, [[maybe_unused]] int change) {
    if constexpr (requires { constraints_.for_each_neighbour(variable, [](std::uint32_t) {}); }) {
      if (!options_.most_constraining) return;
      std::size_t work = 1;
      constraints_.for_each_neighbour(variable, [&](std::uint32_t other) {
        queue_.add_neighbours(other, change);
        ++work;
      });
      checker_.spend(work);
    }
  }

  const C& constraints_;
  const BacktrackOptions& options_;
  bool break_symmetry_;
  LimitChecker& checker_;
  Random random_;
  std::uint32_t value_count_;
  VariableQueue queue_;
  Values values_;
  std::vector<std::uint32_t> blockers_;
  std::vector<Level> levels_;
  std::vector<std::uint32_t> untried_;
  std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> ranked_;
};

}  // namespace loyd::csp
