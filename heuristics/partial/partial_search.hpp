// Internal. The optimal search and the beam search for a partial goal. Their paths list the blank's
// cell of the region after each move.
#pragma once

#include <cstddef>
#include <memory>

#include "engine/search/ida/search.hpp"
#include "heuristics/partial/partial_heuristic.hpp"

namespace loyd::partial {

/// A node holds its path in this many bytes.
inline constexpr int kPathBytes = 64;

/// The most moves of a solution that the optimal search can find.
[[nodiscard]] constexpr int max_length(Metric metric) {
  return metric == Metric::stm ? (4 * kPathBytes) - 2 : kPathBytes - 1;
}

/// The start must be solvable, and the control's bound at most `max_length` + 1. The search refers
/// to the heuristic and the control.
[[nodiscard]] std::unique_ptr<ida::Search> make_search(const Heuristic& heuristic,
                                                       const State& start,
                                                       const ida::SearchOptions& options,
                                                       const Control& control);

/// Keeps the `width` nodes of each depth whose distances have the least sum. The status is
/// `feasible` if it finds a solution of fewer moves than `shorter_than`, and otherwise `limit`. It
/// runs on one thread, and narrows to fit the memory limit. `too_narrow` says that a wider beam
/// would keep more nodes.
[[nodiscard]] ida::SearchResult search_with_beam(const Heuristic& heuristic, const State& start,
                                                 std::size_t width, int shorter_than,
                                                 const Limits& limits);

}  // namespace loyd::partial
