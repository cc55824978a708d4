// Internal, exported. Backtracking search for constraints: one solution, or the number of them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/base/parallel/parallel_runs.hpp"
#include "engine/csp/backtracker.hpp"

namespace loyd {

/// Throws Fault::input if a given variable or value is out of range, or a variable is given twice.
template <Constraints C>
void check_given(const C& constraints, std::vector<Change> given) {
  std::ranges::sort(given, {}, &Change::variable);
  const std::uint32_t variables = constraints.variable_count();
  const std::uint32_t values = constraints.value_count();
  const auto unknown = [&](Change change) {
    return change.variable >= variables || change.value >= values;
  };
  if (std::ranges::any_of(given, unknown) ||
      std::ranges::adjacent_find(given, {}, &Change::variable) != given.end()) {
    throw Error(Fault::input, "a given value is out of range, or its variable is given twice");
  }
}

/// Finds a solution, or proves that there is none, on one thread. It needs up to 8 bytes for each
/// value of each variable.
template <Constraints C>
[[nodiscard]] BacktrackResult backtrack(const C& constraints, const BacktrackOptions& options = {},
                                        const Control& control = {}) {
  check_given(constraints, options.given);
  BacktrackResult result;
  if (csp::Backtracker<C>::bytes(constraints) > control.limits.memory) return result;
  const auto keep = [&](const Values& values) {
    result.values = values;
    result.solutions = 1;
    return false;
  };
  constexpr bool kBreakSymmetry = requires { requires C::kInterchangeable; };
  LimitChecker checker(control);
  const auto search = [&] {
    csp::Backtracker(constraints, options, kBreakSymmetry, checker).run(keep, [](std::size_t) {
      return true;
    });
  };
  if (until_stopped(search)) {
    result.status = result.solutions > 0 ? Status::feasible : Status::unsolvable;
  }
  result.counters = checker.counters();
  return result;
}

/// Counts every solution, and passes each to `visit`, from any thread. The subtrees two levels down
/// are divided among a fixed number of parts, so the counters do not depend on the threads.
template <Constraints C>
[[nodiscard]] BacktrackResult count_solutions(
    const C& constraints, BacktrackOptions options = {}, const Control& control = {},
    const std::function<void(const Values&)>& visit = {}) {
  check_given(constraints, options.given);
  // Every value is tried anyway, and all the parts must meet the subtrees in the same order.
  options.least_constraining = false;
  options.seed = 0;
  constexpr std::uint64_t kParts = 64;
  const std::size_t split =
      std::min<std::size_t>(options.given.size() + 2, constraints.variable_count());
  std::atomic<std::uint64_t> solutions = 0;
  std::atomic<std::uint64_t> finished = 0;
  const auto count_part = [&](std::uint64_t part, const Control& own) {
    std::uint64_t count = 0;
    std::uint64_t subtree = 0;
    const auto found = [&](const Values& values) {
      if (visit) visit(values);
      ++count;
      return true;
    };
    const auto enter = [&](std::size_t depth) {
      return depth != split || subtree++ % kParts == part;
    };
    LimitChecker checker(own);
    finished += until_stopped(
        [&] { csp::Backtracker(constraints, options, false, checker).run(found, enter); });
    solutions += count;
    return RunReport{checker.counters()};
  };
  BacktrackResult result;
  result.counters =
      parallel_runs(kParts - 1, csp::Backtracker<C>::bytes(constraints), control, count_part)
          .counters;
  result.solutions = solutions;
  if (finished == kParts) result.status = solutions > 0 ? Status::feasible : Status::unsolvable;
  return result;
}

}  // namespace loyd
