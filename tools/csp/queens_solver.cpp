#include "tools/csp/queens_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/memory.hpp"
#include "engine/csp/backtracking.hpp"
#include "engine/domains/queens/queens.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {
namespace {

void check_queens(const Values& rows, std::uint32_t size, std::uint64_t conflicts) {
  if (rows.size() != size || queens::attacking_pairs(rows) != conflicts) {
    throw std::logic_error("a placement of queens failed its check; please report this");
  }
}

QueensAnswer queens_answer(BacktrackResult found, std::uint32_t size, const Limits& limits) {
  QueensAnswer answer{.status = found.status == Status::feasible ? Status::optimal : found.status,
                      .technique = CspAlgorithm::backtracking,
                      .rows = std::move(found.values),
                      .counters = found.counters};
  if (found.status == Status::limit) answer.reason = limit_reason(limits, found.counters.expanded);
  if (found.status == Status::unsolvable) {
    answer.reason = fmt::format("backtracking proves that {} queens cannot be placed", size);
  }
  return answer;
}

/// With every heuristic on, the running time has a heavy tail. So a run that reaches its cap on
/// nodes is restarted with another seed for breaking ties, and with a higher cap.
BacktrackResult backtrack_queens(std::uint32_t size, const CspStrategy& strategy,
                                 const Control& control) {
  const queens::QueensConstraints constraints(size);
  BacktrackOptions options = strategy.backtracking;
  options.seed = strategy.seed;
  if (!options.forward_checking || !options.most_constrained || !options.least_constraining) {
    return backtrack(constraints, options, control);
  }
  Random seeds(strategy.seed);
  Counters counters;
  for (std::uint64_t allowed = 2000 + (2 * size);; allowed += allowed / 8, options.seed = seeds()) {
    Control capped = control;
    capped.limits.nodes = std::min(allowed, control.limits.nodes - counters.expanded);
    BacktrackResult found = backtrack(constraints, options, capped);
    const bool capped_out = found.status == Status::limit && found.counters.expanded == allowed;
    found.counters = counters += found.counters;
    if (!capped_out) return found;
  }
}

QueensAnswer place_queens_locally(std::uint32_t size, const CspStrategy& strategy,
                                  Control control) {
  // On all but tiny boards the first run succeeds, so a second would only double the memory.
  if (strategy.technique == CspAlgorithm::min_conflicts && !strategy.trials && !strategy.steps) {
    control.crew = &Executor::sequential();
  }
  auto found = search_locally(queens::Queens(size), queens::QueensRepair(size), strategy,
                              {.noise = size < 100 ? 0.02 : 0}, control);
  QueensAnswer answer{.technique = strategy.technique,
                      .rows = std::move(found.best).value_or(Values()),
                      .conflicts = static_cast<std::uint64_t>(found.cost),
                      .runs = found.runs,
                      .successes = found.successes,
                      .counters = found.counters,
                      .threads = control.crew->size()};
  const bool stopped = found.runs == 0 || control.limits.reached(found.counters.expanded);
  if (found.status == Status::feasible && found.runs >= strategy.trials.value_or(0)) {
    answer.status = Status::optimal;
  } else {
    answer.reason = stopped ? limit_reason(control.limits, found.counters.expanded)
                            : "no run found a solution, which does not show that there is none";
  }
  if (answer.reason == describe(StopReason::memory_limit)) {
    const std::size_t bytes = strategy.technique == CspAlgorithm::min_conflicts
                                  ? queens::QueensRepair(size).bytes()
                                  : queens::Queens(size).bytes();
    answer.reason += fmt::format(": a run needs at least {}, and the limit leaves {}",
                                 format_bytes(bytes), format_bytes(control.limits.memory));
  }
  return answer;
}

}  // namespace

QueensAnswer place_queens(std::uint32_t size, CspStrategy strategy, const Control& control) {
  if (size < 1 || size > kMaxQueens) {
    throw Error(Fault::input, fmt::format("the number of queens is from 1 to {}", kMaxQueens));
  }
  if (strategy.technique == CspAlgorithm::automatic)
    strategy.technique = CspAlgorithm::min_conflicts;
  QueensAnswer answer;
  // Only backtracking can show that the smallest boards have no solution.
  if (strategy.technique == CspAlgorithm::backtracking || size == 2 || size == 3) {
    answer = queens_answer(backtrack_queens(size, strategy, control), size, control.limits);
  } else {
    answer = place_queens_locally(size, strategy, control);
  }
  if (answer.status == Status::optimal || !answer.rows.empty()) {
    check_queens(answer.rows, size, answer.status == Status::optimal ? 0 : answer.conflicts);
  }
  return answer;
}

QueensAnswer count_queens(std::uint32_t size, const BacktrackOptions& options,
                          const Control& control) {
  if (size < 1 || size > kMaxQueensCounted) {
    throw Error(Fault::input,
                fmt::format("solutions are counted for 1 to {} queens", kMaxQueensCounted));
  }
  const BacktrackResult found = count_solutions(queens::QueensConstraints(size), options, control,
                                                [&](auto& rows) { check_queens(rows, size, 0); });
  QueensAnswer answer = queens_answer(found, size, control.limits);
  answer.solutions = found.solutions;
  answer.threads = control.crew->size();
  return answer;
}

}  // namespace loyd::csp
