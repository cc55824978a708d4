// Internal, exported. A*.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the node of least g + h (Hart, Nilsson and Raphael, 1968). With an admissible heuristic,
/// consistent or not, the solution is a cheapest one. The loop is in best_first/graph_search.hpp.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> astar(const D& domain, const H& heuristic,
                                                 const typename D::State& start,
                                                 const Control& control = {},
                                                 const BestFirstOptions& options = {},
                                                 const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::astar, .options = options};
  return best_first::best_first_search(domain, heuristic, start, method, control, trace);
}

}  // namespace loyd
