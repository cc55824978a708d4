// Internal. Counts and lists the optimal solutions of a board, once their length is known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/search/ida/search.hpp"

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
  std::uint64_t count = 0;             ///< If the count did not finish, the solutions found so far.
  std::vector<BlankPath> blank_paths;  ///< In sorted order, or empty if the count did not finish.
};

/// Counts the solutions of `length` moves, which must be the optimal length, and lists the `keep`
/// least of them.
[[nodiscard]] SolutionCount count_optimal_solutions(const Puzzle& puzzle,
                                                    const SolutionEnumerator& enumerator,
                                                    const TileAtCell& board, int length,
                                                    std::size_t keep, const Control& control);

/// Replaces an optimal solution by the lexicographically least one. At each move it asks only
/// whether a lesser move also starts an optimal path, so it searches no more than a sequential
/// search would before its first solution. If it reaches a limit, `blank_path` is still an optimal
/// solution.
EnumerationResult make_smallest(const Puzzle& puzzle, const SolutionEnumerator& enumerator,
                                TileAtCell board, BlankPath& blank_path, const Control& control);

}  // namespace loyd::tiles
