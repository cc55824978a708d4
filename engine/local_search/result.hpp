// Internal, exported. The options that all local searches share, and what they return.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/result.hpp"

namespace loyd {

/// A search is a series of runs, each from a fresh start. The same seed gives the same result on
/// any number of threads, unless the clock or the caller stops the search.
struct RunOptions {
  static constexpr std::uint64_t kEndless = UINT64_MAX;

  std::uint64_t seed = 0;
  std::uint64_t restarts = 0;            ///< Runs after the first; they share the crew.
  std::uint64_t steps = 1'000'000;       ///< The most in a run. Each counts as an expansion.
  std::uint64_t evaluations = kEndless;  ///< A run also ends once it has weighed so many moves.
  bool lengthen = false;                 ///< `steps` doubles after every second run.
  bool all_runs = false;                 ///< Go on after a solution, to count `successes`.
};

template <class State, class Cost>
struct LocalResult {
  /// `feasible` if `best` reaches the problem's goal, or the problem has none; otherwise `limit`.
  /// Local search proves nothing, so it never says `optimal` or `unsolvable`.
  Status status = Status::limit;
  std::optional<State> best;  ///< None only if a limit came before the first state was made.
  Cost cost{};                ///< Of `best`.
  Counters counters;          ///< Steps, and moves weighed.
  std::uint64_t runs = 0;
  std::uint64_t successes = 0;  ///< Runs that reached the goal.
};

template <class P>
using LocalResultOf = LocalResult<typename P::State, typename P::Cost>;

}  // namespace loyd
