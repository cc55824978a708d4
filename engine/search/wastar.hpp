// Internal, exported. Weighted A*.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the node of least g + weight * h (Pohl, 1970). With an admissible heuristic the solution
/// costs at most `weight` times the least.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> wastar(const D& domain, const H& heuristic,
                                                  const typename D::State& start, double weight,
                                                  const Control& control = {},
                                                  const BestFirstOptions& options = {},
                                                  const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::wastar, .weight = weight, .options = options};
  return best_first::best_first_search(domain, heuristic, start, method, control, trace);
}

}  // namespace loyd
