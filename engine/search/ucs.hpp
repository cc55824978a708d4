// Internal, exported. Uniform-cost search.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the node of least g, as Dijkstra's algorithm does. The solution is a cheapest one.
template <Domain D>
Result<typename D::Move, typename D::Cost> ucs(const D& domain, const typename D::State& start,
                                               const Control& control = {},
                                               const BestFirstOptions& options = {},
                                               const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::ucs, .options = options};
  return best_first::best_first_search(domain, ZeroHeuristic{}, start, method, control, trace);
}

}  // namespace loyd
