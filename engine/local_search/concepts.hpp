// Internal, exported. What local search and backtracking ask of a problem.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/random.hpp"

namespace loyd {

/// A problem that holds one state, and changes it in place. Each run works on a copy of its own.
///
/// `restart(random)` makes a fresh state; one that takes long has the form `restart(random,
/// checker)`. `cost()` is asked once a run, and after that the search adds up `delta(move)`, which
/// is by how much `apply(move)` would raise the cost. These members are optional:
///
/// - `goal()`: a cost at or below which a state is a solution, and the search ends.
/// - `bytes()`: what one run needs, two more states included, to count against the memory limit.
/// - `static replay(state, move)`: spares a copy of a large state whenever a new best is found.
///
/// An `apply` that can take long returns its work as a `std::size_t`, for `LimitChecker::spend`.
template <class P>
concept LocalSearchProblem =
    std::copy_constructible<P> && std::semiregular<typename P::State> &&
    std::semiregular<typename P::Move> && std::is_signed_v<typename P::Cost> &&
    (requires(P& problem, Random& random) { problem.restart(random); } ||
     requires(P& problem, Random& random, LimitChecker& checker) { problem.restart(random, checker); }) &&
    requires(P& problem, const P& view, Random& random, const P::Move& move) {
      { view.state() } -> std::convertible_to<typename P::State>;
      { view.cost() } -> std::convertible_to<typename P::Cost>;
      { view.random_move(random) } -> std::same_as<typename P::Move>;
      { view.delta(move) } -> std::convertible_to<typename P::Cost>;
      problem.apply(move);
    };

/// A problem that can list the moves from its state, as steepest descent needs.
template <class P>
concept HasMoveList = LocalSearchProblem<P> &&
                      requires(const P& problem) { problem.for_each_move([](const P::Move&) {}); };

/// The value of each variable. Both are numbered from 0.
using Values = std::vector<std::uint32_t>;

/// A move that gives one variable a value.
struct Change {
  std::uint32_t variable = 0;
  std::uint32_t value = 0;
};

/// A problem of assignments, whose cost is the number of violated constraints. `conflicted()` lists
/// the variables of those constraints. The optional `best_change(variable, random)` is a quicker
/// way to draw one of a variable's least conflicting values, and may give up and return nothing.
template <class P>
concept Repairable = LocalSearchProblem<P> && std::same_as<typename P::State, Values> &&
                     std::same_as<typename P::Move, Change> && requires(const P& problem) {
                       { problem.variable_count() } -> std::convertible_to<std::uint32_t>;
                       { problem.value_count() } -> std::convertible_to<std::uint32_t>;
                       {
                         problem.conflicted()
                       } -> std::convertible_to<std::span<const std::uint32_t>>;
                       problem.goal();
                     };

/// Constraints between pairs of variables. `for_each_conflict(choice, visit)` calls `visit(change)`
/// for each value of another variable that `choice` rules out; if A rules out B, B rules out A.
/// Every member may be called from many threads at once. These members are optional:
///
/// - `for_each_neighbour(variable, visit)`: the variables that share a constraint with it. Without
///   this, all variables are equally constraining.
/// - `static constexpr bool kInterchangeable = true`: permuting the values preserves solutions.
template <class C>
concept Constraints = requires(const C& constraints, Change choice) {
  { constraints.variable_count() } -> std::convertible_to<std::uint32_t>;
  { constraints.value_count() } -> std::convertible_to<std::uint32_t>;
  constraints.for_each_conflict(choice, [](Change) {});
};

}  // namespace loyd
