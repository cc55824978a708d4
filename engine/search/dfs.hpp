// Internal, exported. Depth-first search.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the newest node, and no state twice. It promises nothing about the cost.
template <Domain D>
Result<typename D::Move, typename D::Cost> dfs(const D& domain, const typename D::State& start,
                                               const Control& control = {},
                                               const BestFirstOptions& options = {},
                                               const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::dfs, .options = options};
  return best_first::best_first_search(domain, ZeroHeuristic{}, start, method, control, trace);
}

}  // namespace loyd
