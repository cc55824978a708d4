// Internal. The one best-first search behind bfs, dfs, ucs, greedy, astar and wastar.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/best_first/graph_search.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/method.hpp"
#include "engine/search/overestimate.hpp"
#include "engine/search/trace.hpp"

namespace loyd::best_first {

/// Takes the best open node, returns it if it is a goal, and otherwise opens its children. The
/// algorithm of `method` says which node is best. It runs on the caller's thread.
///
/// Whatever the algorithm, a solution is `optimal` when no path that is left could beat it. Running
/// out of memory gives `limit`. Throws Fault::input for a method that does not fit the domain.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> best_first_search(const D& domain, const H& heuristic,
                                                             const typename D::State& start,
                                                             const Method& method,
                                                             const Control& control = {},
                                                             const Tracer<D>& trace = {}) {
  auto result = GraphSearch<D, H>(domain, heuristic, start, method, control, trace).run();
  if (uses_heuristic(method.algorithm) && find_overestimate(domain, heuristic, start, result)) {
    withdraw_proof(result);
  }
  return result;
}

}  // namespace loyd::best_first
