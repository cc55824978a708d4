// Internal. Random restarts in parallel, for every local search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <tuple>

#include "engine/base/parallel/parallel_runs.hpp"
#include "engine/local_search/local_search_run.hpp"
#include "engine/local_search/result.hpp"

namespace loyd {

[[nodiscard]] inline std::uint64_t steps_of_run(const RunOptions& options, std::uint64_t run) {
  const std::uint64_t doublings = options.lengthen ? std::min<std::uint64_t>(run / 2, 63) : 0;
  return std::min(options.steps, RunOptions::kEndless >> doublings) << doublings;
}

/// Calls `improve(walk)` for each run, which needs `extra_bytes` beside the problem's own. The
/// result is the first run's that reached the goal, or else the cheapest state of all.
template <LocalSearchProblem P, class Improve>
[[nodiscard]] LocalResultOf<P> with_restarts(const P& problem, const RunOptions& options,
                                             const Control& control, std::size_t extra_bytes,
                                             Improve improve) {
  using Standing = std::tuple<bool, typename P::Cost, std::uint64_t>;
  LocalResultOf<P> result;
  Standing best_rank;
  std::mutex mutex;
  const auto keep = [&](LocalSearchRun<P>& walk, std::uint64_t run) {
    const bool solved = walk.solved();
    const Standing rank{!solved, solved ? 0 : walk.best_cost(), run};
    const std::scoped_lock lock(mutex);
    result.successes = options.all_runs ? result.successes + solved : result.successes | solved;
    if (result.best && best_rank < rank) return;
    best_rank = rank;
    result.best = walk.release_best();
    result.cost = walk.best_cost();
    result.status = solved || !LocalSearchRun<P>::kHasGoal ? Status::feasible : Status::limit;
  };
  const auto one_run = [&](std::uint64_t run, const Control& own) {
    LimitChecker checker(own);
    bool solved = false;
    until_stopped([&] {
      LocalSearchRun<P> walk(problem, Random(options.seed, run), checker,
                             steps_of_run(options, run), options.evaluations);
      until_stopped([&] { improve(walk); });
      solved = walk.solved();
      keep(walk, run);
    });
    return RunReport{checker.counters(), solved && !options.all_runs};
  };
  std::size_t bytes = extra_bytes;
  if constexpr (requires { problem.bytes(); }) bytes += problem.bytes();
  const ParallelRunsReport report = parallel_runs(options.restarts, bytes, control, one_run);
  result.counters = report.counters;
  result.runs = report.runs;
  return result;
}

}  // namespace loyd
