// Internal, exported. The switches of backtracking, and what it returns.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/local_search/concepts.hpp"

namespace loyd {

struct BacktrackOptions {
  bool forward_checking = true;    ///< Go back as soon as some variable has no value left.
  bool most_constrained = true;    ///< Take next the variable with the fewest values left.
  bool most_constraining = true;   ///< Then the one with the most unassigned neighbours.
  bool least_constraining = true;  ///< Try first the value that rules out the fewest others.
  std::uint64_t seed = 0;          ///< Orders the values that tie; 0 keeps them ascending.
  std::vector<Change> given = {};  ///< Settled beforehand; each variable at most once.
};

struct BacktrackResult {
  /// `feasible` with a solution or a whole count above 0, `unsolvable` after trying everything.
  Status status = Status::limit;
  Values values;                ///< From `backtrack`, the solution.
  std::uint64_t solutions = 0;  ///< After a limit, those found so far.
  Counters counters;            ///< Variables taken up, and values tried.
};

}  // namespace loyd
