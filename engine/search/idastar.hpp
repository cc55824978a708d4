// Internal, exported. Iterative-deepening A* over any domain and heuristic.
#pragma once

#include <utility>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/ida/driver.hpp"
#include "engine/search/ida/generic_kernel.hpp"
#include "engine/search/overestimate.hpp"
#include "engine/search/trace.hpp"

namespace loyd {

/// Finds a cheapest path from `start` in memory that grows only with the path's length. On one
/// thread it is the textbook algorithm, trying moves in the domain's order; further threads take
/// over untried branches. Completed iterations have the same counts on any number of threads.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> idastar(const D& domain, const H& heuristic,
                                                   const typename D::State& start,
                                                   const Control& control = {},
                                                   const Tracer<D>& trace = {}) {
  const ida::GenericKernel<D, H> kernel(domain, heuristic, start, trace);
  Control search_control = control;
  if (trace) search_control.crew = &Executor::sequential();
  ida::Driver driver(kernel, kernel.root(), {}, ida::FrontierSize{}, search_control);
  while (driver.run_iteration()) {
  }
  auto result = driver.template summary<typename D::Move>();
  const auto& goal = driver.goal();
  if (goal) {
    result.path = goal->path;
    result.cost = result.lower_bound = goal->position.cost;
  }
  if (!heuristic.admissible(domain) || find_overestimate(domain, heuristic, start, result)) {
    withdraw_proof(result);
  }
  return result;
}

}  // namespace loyd
