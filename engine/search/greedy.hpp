// Internal, exported. Greedy best-first search.
#pragma once

#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/function_heuristic.hpp"

namespace loyd {

/// Expands the node of least h. It promises nothing about the cost.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> greedy(const D& domain, const H& heuristic,
                                                  const typename D::State& start,
                                                  const Control& control = {},
                                                  const BestFirstOptions& options = {},
                                                  const Tracer<D>& trace = {}) {
  const Method method{.algorithm = Algorithm::greedy, .options = options};
  return best_first::best_first_search(domain, heuristic, start, method, control, trace);
}

}  // namespace loyd
