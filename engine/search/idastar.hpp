// Internal, exported. Iterative deepening over any domain: IDA*, and its uninformed form.
#pragma once

#include <atomic>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/ida/driver.hpp"
#include "engine/search/ida/generic_kernel.hpp"
#include "engine/search/trace.hpp"

namespace loyd {

/// Finds a cheapest path from `start` in memory that grows only with the path's length. On one
/// thread it is the textbook algorithm, trying moves in the domain's order; further threads take
/// over untried branches. Completed iterations have the same counts on any number of threads.
template <Domain D, Heuristic<D> H>
ResultOf<D> idastar(const D& domain, const H& heuristic, const typename D::State& start,
                    const Control& control = {}, const Tracer<D>& trace = {}) {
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

namespace detail {

/// The domain `D` with a cost of 1 for every move. It records the least true cost of any move made.
template <Domain D>
class UnitCostDomain {
 public:
  using State = D::State;
  using Move = D::Move;
  using Cost = D::Cost;

  explicit UnitCostDomain(const D& domain) : domain_(domain) {}

  void for_each_move(const State& state, auto visit) const { domain_.for_each_move(state, visit); }
  [[nodiscard]] State apply(const State& state, const Move& move) const {
    return domain_.apply(state, move);
  }
  [[nodiscard]] bool is_goal(const State& state) const { return domain_.is_goal(state); }
  [[nodiscard]] bool undoes(const Move& move, const Move& last) const
    requires Reversible<D>
  {
    return domain_.undoes(move, last);
  }
  [[nodiscard]] Cost cost(const State& state, const Move& move) const {
    const Cost real = domain_.cost(state, move);
    for (Cost least = least_.load(); real < least && !least_.compare_exchange_weak(least, real);) {
    }
    return 1;
  }

  /// A lower bound on the true cost of this many moves from the start.
  [[nodiscard]] Cost least_cost(Cost moves) const { return moves > 0 ? moves * least_ : Cost{}; }

 private:
  const D& domain_;
  mutable std::atomic<Cost> least_ = kInfiniteCost<Cost>;
};

}  // namespace detail

/// Searches to a depth of 0, 1, 2, ... moves, so the solution has the fewest moves. It is `optimal`
/// if no move that was tried is cheaper than its moves. Bounds, and g in a trace, count moves.
template <Domain D>
ResultOf<D> iddfs(const D& domain, const typename D::State& start, const Control& control = {},
                  const Tracer<D>& trace = {}) {
  if constexpr (UnitCosts<D>) {
    return idastar(domain, ZeroHeuristic{}, start, control, trace);
  } else {
    const detail::UnitCostDomain<D> steps(domain);
    auto result = idastar(steps, ZeroHeuristic{}, start, control, trace);
    result.lower_bound = steps.least_cost(result.lower_bound);
    if (!result.solved()) return result;
    result.cost = path_cost(domain, start, result.path);
    result.status = Status::feasible;
    mark_if_optimal(result);
    return result;
  }
}

}  // namespace loyd
