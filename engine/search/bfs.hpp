// Internal, exported. Breadth-first search.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the oldest node. The solution has the fewest moves, whatever they cost.
template <Domain D>
Result<typename D::Move, typename D::Cost> bfs(const D& domain, const typename D::State& start,
                                               const Control& control = {},
                                               const BestFirstOptions& options = {},
                                               const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::bfs, .options = options};
  return best_first::best_first_search(domain, ZeroHeuristic{}, start, method, control, trace);
}

}  // namespace loyd
