// Internal, exported. The options, result and parallel random restarts of every local search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <tuple>

#include "engine/base/parallel/parallel_runs.hpp"
#include "engine/base/result.hpp"
#include "engine/local_search/local_search_run.hpp"

namespace loyd {

/// A search is a series of runs, each from a fresh start. The same seed gives the same result on
/// any number of threads, unless the clock or the caller stops the search.
struct RunOptions {
  static constexpr std::uint64_t kEndless = UINT64_MAX;

  std::uint64_t seed = 0;
  std::uint64_t restarts = 0;            ///< The runs after the first. Runs are parallel.
  std::uint64_t steps = 1'000'000;       ///< The limit of a run. A step is an expansion.
  std::uint64_t evaluations = kEndless;  ///< A run also ends after evaluating so many moves.
  bool lengthen = false;                 ///< `steps` doubles after every second run.
  bool all_runs = false;                 ///< Go on after a solution, to count `successes`.
};

template <class State, class Cost>
struct LocalResult {
  /// `feasible` if `best` reaches the problem's goal, or the problem has none; otherwise `limit`.
  /// Local search proves nothing, so it never says `optimal` or `unsolvable`.
  Status status = Status::limit;
  std::optional<State> best;  ///< None only if a limit came before the first state was made.
  Cost cost{};                ///< The cost of `best`.
  Counters counters;          ///< These count steps and evaluated moves.
  std::uint64_t runs = 0;
  std::uint64_t successes = 0;  ///< Runs that reached the goal.
};

template <class P>
using LocalResultOf = LocalResult<typename P::State, typename P::Cost>;

[[nodiscard]] inline std::uint64_t steps_of_run(const RunOptions& options, std::uint64_t run) {
  const std::uint64_t doublings = options.lengthen ? std::min<std::uint64_t>(run / 2, 63) : 0;
  return std::min(options.steps, RunOptions::kEndless >> doublings) << doublings;
}

/// Calls `improve(walk)` for each run, which needs `extra_bytes` beside the problem's memory. The
/// result comes from the first run that reached the goal, or else has the cheapest state of all.
template <LocalSearchProblem P, class Improve>
[[nodiscard]] LocalResultOf<P> with_restarts(const P& problem, const RunOptions& options,
                                             const Control& control, std::size_t extra_bytes,
                                             Improve improve) {
  using Rank = std::tuple<bool, typename P::Cost, std::uint64_t>;
  LocalResultOf<P> result;
  Rank best_rank;
  std::mutex mutex;
  const auto keep = [&](LocalSearchRun<P>& walk, std::uint64_t run) {
    const bool solved = walk.solved();
    const Rank rank{!solved, solved ? 0 : walk.best_cost(), run};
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
