// Internal. The depth-first search over partial assignments.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "engine/csp/options.hpp"
#include "engine/csp/variable_queue.hpp"

namespace loyd::csp {

/// For each value of each variable it counts the assigned variables that rule it out, so undoing
/// an assignment needs no trail. The stack is explicit: a problem may have millions of variables.
template <Constraints C>
class Backtracker {
 public:
  /// With `skip_renamings`, only one of the values that no variable has yet is tried.
  Backtracker(const C& constraints, const BacktrackOptions& options, bool skip_renamings,
              LimitChecker& checker)
      : constraints_(constraints),
        options_(options),
        skip_renamings_(skip_renamings),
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
      tell_neighbours(variable, 1);
    }
  }

  [[nodiscard]] static std::size_t bytes(const C& constraints) {
    return constraints.variable_count() * ((std::size_t{8} * constraints.value_count()) + 32);
  }

  /// Calls `found(values)` with each solution, for as long as that returns true. It goes below an
  /// assignment of so many variables only if `enter(depth)`.
  template <class Found, class Enter>
  void run(Found found, Enter enter) {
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
    std::uint32_t end = skip_renamings_ ? std::min(first_unused + 1, value_count_) : value_count_;
    if (given) end = first.value + 1;
    levels_.push_back({first.variable, first_unused, untried_.size()});
    for (std::uint32_t value = end; value-- > first.value;) {
      if (blockers({first.variable, value}) == 0) untried_.push_back(value);
    }
    checker_.spend(value_count_);
    order_values(levels_.back());
    queue_.toggle_assigned(first.variable);
    tell_neighbours(first.variable, -1);
  }

  void close_level() {
    queue_.toggle_assigned(levels_.back().variable);
    tell_neighbours(levels_.back().variable, 1);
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

  void tell_neighbours([[maybe_unused]] std::uint32_t variable, [[maybe_unused]] int change) {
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
  bool skip_renamings_;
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
