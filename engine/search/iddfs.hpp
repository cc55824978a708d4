// Internal, exported. Iterative-deepening depth-first search.
#pragma once

#include <atomic>

#include "engine/search/cost.hpp"
#include "engine/search/idastar.hpp"

namespace loyd {
namespace detail {

/// `D` with every move at a cost of 1. It notes the least true cost of the moves that are made.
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

/// Searches to a depth of 0, 1, 2, ... moves, so the solution has the fewest. It is `optimal` when
/// none of them costs more than any move that was tried. Bounds, and g in a trace, count moves.
template <Domain D>
Result<typename D::Move, typename D::Cost> iddfs(const D& domain, const typename D::State& start,
                                                 const Control& control = {},
                                                 const Tracer<D>& trace = {}) {
  if constexpr (UnitCosts<D>) {
    return idastar(domain, ZeroHeuristic{}, start, control, trace);
  } else {
    const detail::UnitCostDomain<D> steps(domain);
    auto result = idastar(steps, ZeroHeuristic{}, start, control, trace);
    result.lower_bound = steps.least_cost(result.lower_bound);
    if (!result.solved()) return result;
    result.cost = {};
    typename D::State state = start;
    for (const auto& move : result.path) {
      result.cost += domain.cost(state, move);
      state = domain.apply(state, move);
    }
    if (cheaper(result.lower_bound, result.cost)) {
      result.status = Status::feasible;
    } else {
      result.lower_bound = result.cost;
    }
    return result;
  }
}

}  // namespace loyd
