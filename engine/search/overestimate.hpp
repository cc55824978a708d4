// Internal. Tests a heuristic's promise of admissibility against the solution that a search found.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/base/result.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/cost.hpp"

namespace loyd {

/// Whether g + h exceeds `total`, the cost of a path of so many moves, by more than rounding
/// explains. The addition of each real cost can be off by one unit in the last place of the total.
template <class Cost>
[[nodiscard]] constexpr bool exceeds_path_cost(Cost g, Cost h, Cost total, std::size_t moves) {
  if constexpr (std::is_integral_v<Cost>) {
    return h > total - g;
  } else {
    const Cost rounding = total * static_cast<Cost>(moves) * std::numeric_limits<Cost>::epsilon();
    return cheaper(total + rounding, g + h);
  }
}

/// The first state of the solution, the goal included, whose estimate is above the cost of the rest
/// of the solution. Such a state disproves the heuristic's promise to be admissible. There is none
/// without a solution or a promise.
template <Domain D, Heuristic<D> H>
[[nodiscard]] std::optional<typename D::State> find_overestimate(
    const D& domain, const H& heuristic, typename D::State state,
    const Result<typename D::Move, typename D::Cost>& result) {
  using Cost = D::Cost;
  if (!result.solved() || !heuristic.admissible(domain)) return std::nullopt;
  typename H::Value value = heuristic.evaluate(state);
  Cost g{};
  const auto too_high = [&] {
    const Cost h = estimate_as<Cost>(heuristic, value);
    return exceeds_path_cost(g, h, result.cost, result.path.size());
  };
  for (const auto& move : result.path) {
    if (too_high()) return state;
    g += domain.cost(state, move);
    state = domain.apply(state, move);
    value = heuristic.update(value, state, move);
  }
  return too_high() ? std::optional(std::move(state)) : std::nullopt;
}

/// Removes what a result claims on the strength of a heuristic that is not admissible.
template <class Move, class Cost>
void withdraw_proof(Result<Move, Cost>& result) {
  result.lower_bound = {};
  if (result.solved()) result.status = Status::feasible;
}

}  // namespace loyd
