// Internal, exported. The best-first algorithms, which share the loop in
// best_first/graph_search.hpp.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/best_first/graph_search.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"

namespace loyd {

/// Takes the best open node, returns it if it is a goal, and otherwise opens its children. The
/// algorithm of `method` decides which node is best. The search runs on the caller's thread.
///
/// Whatever the algorithm, a solution is `optimal` when no path that is left could beat it. Running
/// out of memory gives `limit`. Throws Fault::input for a method that does not fit the domain.
template <Domain D, Heuristic<D> H>
ResultOf<D> best_first_search(const D& domain, const H& heuristic, const typename D::State& start,
                              const Method& method, const Control& control = {},
                              const Tracer<D>& trace = {}) {
  auto result =
      best_first::GraphSearch<D, H>(domain, heuristic, start, method, control, trace).run();
  if (uses_heuristic(method.algorithm) && find_overestimate(domain, heuristic, start, result)) {
    withdraw_proof(result);
  }
  return result;
}

/// A* expands the node of least g + h (Hart, Nilsson and Raphael, 1968). With an admissible
/// heuristic, consistent or not, the solution is optimal.
template <Domain D, Heuristic<D> H>
ResultOf<D> astar(const D& domain, const H& heuristic, const typename D::State& start,
                  const Control& control = {}, const BestFirstOptions& options = {},
                  const Tracer<D>& trace = {}) {
  return best_first_search(domain, heuristic, start,
                           {.algorithm = Algorithm::astar, .options = options}, control, trace);
}

/// Weighted A* expands the node of least g + weight * h (Pohl, 1970). With an admissible heuristic,
/// the solution costs at most `weight` times the optimum.
template <Domain D, Heuristic<D> H>
ResultOf<D> wastar(const D& domain, const H& heuristic, const typename D::State& start,
                   double weight, const Control& control = {}, const BestFirstOptions& options = {},
                   const Tracer<D>& trace = {}) {
  return best_first_search(domain, heuristic, start,
                           {.algorithm = Algorithm::wastar, .weight = weight, .options = options},
                           control, trace);
}

/// Greedy best-first search expands the node of least h. It promises nothing about the cost.
template <Domain D, Heuristic<D> H>
ResultOf<D> greedy(const D& domain, const H& heuristic, const typename D::State& start,
                   const Control& control = {}, const BestFirstOptions& options = {},
                   const Tracer<D>& trace = {}) {
  return best_first_search(domain, heuristic, start,
                           {.algorithm = Algorithm::greedy, .options = options}, control, trace);
}

/// Uniform-cost search (Dijkstra's algorithm) expands the node of least g. The solution is optimal.
template <Domain D>
ResultOf<D> ucs(const D& domain, const typename D::State& start, const Control& control = {},
                const BestFirstOptions& options = {}, const Tracer<D>& trace = {}) {
  return best_first_search(domain, ZeroHeuristic{}, start,
                           {.algorithm = Algorithm::ucs, .options = options}, control, trace);
}

/// Breadth-first search expands the oldest node, so the solution has the fewest moves.
template <Domain D>
ResultOf<D> bfs(const D& domain, const typename D::State& start, const Control& control = {},
                const BestFirstOptions& options = {}, const Tracer<D>& trace = {}) {
  return best_first_search(domain, ZeroHeuristic{}, start,
                           {.algorithm = Algorithm::bfs, .options = options}, control, trace);
}

/// Depth-first search expands the newest node, and no state twice. It promises no bound on the
/// cost.
template <Domain D>
ResultOf<D> dfs(const D& domain, const typename D::State& start, const Control& control = {},
                const BestFirstOptions& options = {}, const Tracer<D>& trace = {}) {
  return best_first_search(domain, ZeroHeuristic{}, start,
                           {.algorithm = Algorithm::dfs, .options = options}, control, trace);
}

}  // namespace loyd
