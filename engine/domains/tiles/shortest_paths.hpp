// Internal. Questions about all the optimal solutions of a board, once their length is known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/search/ida/solution_counter.hpp"

namespace loyd::tiles {

/// The outcome of an iteration that continues past goals.
struct EnumerationResult {
  bool finished = true;  ///< False if a limit came first.
  Counters counters;
};

/// Records in the counter the solutions of `length` moves of a board that has no shorter solution.
/// `length` is not 0. Some solutions may be left out unless the counter counts all of them.
using SolutionEnumerator = std::function<Result<std::uint16_t, int>(
    const TileAtCell& board, int length, ida::SolutionCounter& counter, const Control& control)>;

struct SolutionCount : EnumerationResult {
  std::uint64_t count = 0;             ///< Unless finished, only those met so far.
  std::vector<BlankPath> blank_paths;  ///< In order. Unless finished, there are none.
};

/// Counts the solutions of `length` moves, which is optimal, and lists the `keep` smallest.
[[nodiscard]] SolutionCount count_optimal_solutions(const Puzzle& puzzle,
                                                    const SolutionEnumerator& enumerator,
                                                    const TileAtCell& board, int length,
                                                    std::size_t keep, const Control& control);

/// Turns an optimal solution into the smallest one. At each move it asks only whether a smaller
/// move also leads home in time, so it searches what a single thread would before its first
/// solution, and no more. If a limit comes first, `blank_path` is still an optimal solution.
EnumerationResult make_smallest(const Puzzle& puzzle, const SolutionEnumerator& enumerator,
                                TileAtCell board, BlankPath& blank_path, const Control& control);

}  // namespace loyd::tiles
