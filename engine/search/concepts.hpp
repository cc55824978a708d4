// Internal, exported. What an algorithm asks of a state space and of a heuristic.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "engine/base/result.hpp"

namespace loyd {

/// A state space. `for_each_move(state, visit)` calls `visit(move)` for each legal move, always in
/// the same order. Costs are never negative. Every member may be called from many threads at once.
template <class D>
concept Domain = std::regular<typename D::State> && std::semiregular<typename D::Move> &&
                 std::is_arithmetic_v<typename D::Cost> &&
                 requires(const D& domain, const D::State& state, const D::Move& move) {
                   domain.for_each_move(state, [](const D::Move&) {});
                   { domain.apply(state, move) } -> std::same_as<typename D::State>;
                   { domain.cost(state, move) } -> std::convertible_to<typename D::Cost>;
                   { domain.is_goal(state) } -> std::convertible_to<bool>;
                 };

template <class D>
using ResultOf = Result<typename D::Move, typename D::Cost>;

/// A domain that can tell when a move undoes the previous move. Depth-first searches skip such a
/// move and look for no longer cycle, so the goal must be reachable.
template <class D>
concept Reversible = Domain<D> && requires(const D& domain, const D::Move& move) {
  { domain.undoes(move, move) } -> std::convertible_to<bool>;
};

/// A domain that promises, with `static constexpr bool kUnitCosts = true`, that every move costs 1.
template <class D>
concept UnitCosts = Domain<D> && std::integral<typename D::Cost> && D::kUnitCosts;

/// A domain whose states have a smaller form. Searches that store states keep that form.
template <class D>
concept Packable = Domain<D> && requires(const D& domain, const D::State& state) {
  { domain.pack(state) } -> std::regular;
  { domain.unpack(domain.pack(state)) } -> std::same_as<typename D::State>;
};

/// A domain whose states are the integers from 0 up to `state_count()`. They need no hashing.
template <class D>
concept Dense =
    Domain<D> && !Packable<D> && std::integral<typename D::State> && requires(const D& domain) {
      { domain.state_count() } -> std::convertible_to<std::size_t>;
    };

/// An estimate of the cost to the goal. Each node carries a `Value`: `evaluate` makes it at the
/// root, `update(parent's value, child, move)` derives a child's, and `estimate` reads it.
/// `admissible(domain)` promises that no estimate is too high under that domain's costs; a search
/// says `optimal` only with that promise.
template <class H, class D>
concept Heuristic = Domain<D> && std::semiregular<typename H::Value> &&
                    requires(const H& heuristic, const D& domain, const D::State& state,
                             const D::Move& move, const H::Value& value) {
                      { heuristic.evaluate(state) } -> std::same_as<typename H::Value>;
                      { heuristic.update(value, state, move) } -> std::same_as<typename H::Value>;
                      { heuristic.estimate(value) } -> std::convertible_to<typename D::Cost>;
                      { heuristic.admissible(domain) } -> std::convertible_to<bool>;
                    };

}  // namespace loyd
