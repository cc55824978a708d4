// Internal. One try at colouring a graph with k colours.
#pragma once

#include <cstdint>
#include <span>

#include "engine/domains/colouring/core_decomposition.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {

/// Vertices have the numbers of `cores`.
struct ColouringAttempt {
  const colouring::CoreDecomposition& cores;
  const CspStrategy& strategy;
  std::uint32_t k = 0;
  std::span<const Vertex> clique;
  std::span<const std::uint32_t> known;  ///< A colouring with more colours.
  std::uint32_t lower_bound = 0;         ///< If it is below k, it is tried too.
  std::uint64_t number = 0;              ///< Each round has random numbers of its own.
  int effort = 0;                        ///< Each step up doubles the work that is allowed.
};

struct ColouringOutcome {
  Status status = Status::limit;  ///< `feasible`, `unsolvable`, or `limit` for neither.
  std::uint32_t k = 0;            ///< The number of colours of which that is said.
  Values colours = {};  ///< Of the k-core or more; after a limit, the best attempt, if any.
  std::uint64_t conflicts = 0;
  Counters counters = {};
  bool fits = true;  ///< In the memory limit.
};

/// The strategy's own technique, on the whole graph, for as long as the strategy says.
[[nodiscard]] ColouringOutcome colour_by_technique(const ColouringAttempt& round,
                                                   const Control& control);

/// Tabu searches and backtracking side by side, on the k-core. Their work is counted, not timed,
/// so the finding does not depend on the threads.
[[nodiscard]] ColouringOutcome colour_by_portfolio(const ColouringAttempt& round,
                                                   const Control& control);

/// What is left of `control` after so many expansions.
[[nodiscard]] Control control_after(Control control, std::uint64_t expanded);

}  // namespace loyd::csp
