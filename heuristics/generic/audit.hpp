// Internal, exported. Checks a heuristic's admissibility, consistency and dominance over a survey.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "heuristics/generic/survey.hpp"

namespace loyd {

/// Counts the cases in which one number exceeds another, and keeps the case with the greatest
/// difference. Among equal cases it keeps the first in the survey.
template <class State, class Cost>
struct Excess {
  struct Case {
    State state;
    Cost high;
    Cost low;
    std::optional<State> next = {};  ///< For a move, the state that it leads to,
    Cost step = {};                  ///< and its cost.
  };

  std::uint64_t count = 0;
  std::optional<Case> worst;

  void add(const Excess& later) {
    count += later.count;
    if (later.worst &&
        (!worst || later.worst->high - later.worst->low > worst->high - worst->low)) {
      worst = later.worst;
    }
  }

  /// Converts to other types, with `convert(state)` giving each new state.
  template <class NewState, class NewCost, class Convert>
  [[nodiscard]] Excess<NewState, NewCost> as(Convert convert) const {
    Excess<NewState, NewCost> out{count, {}};
    if (!worst) return out;
    out.worst = {NewState(convert(worst->state)),
                 static_cast<NewCost>(worst->high),
                 static_cast<NewCost>(worst->low),
                 {},
                 static_cast<NewCost>(worst->step)};
    if (worst->next) out.worst->next = convert(*worst->next);
    return out;
  }
};

template <class State, class Cost>
struct Audit {
  std::uint64_t states = 0;
  std::uint64_t moves = 0;
  std::uint64_t measured = 0;  ///< States with a distance, over which these two are summed.
  double estimate_sum = 0;
  double distance_sum = 0;
  Excess<State, Cost> overestimates;    ///< The estimate is above the distance.
  Excess<State, Cost> inconsistencies;  ///< The estimate falls by more than a move's cost.

  void add(const Audit& later) {
    states += later.states;
    moves += later.moves;
    measured += later.measured;
    estimate_sum += later.estimate_sum;
    distance_sum += later.distance_sum;
    overestimates.add(later.overestimates);
    inconsistencies.add(later.inconsistencies);
  }

  [[nodiscard]] bool passed() const { return overestimates.count + inconsistencies.count == 0; }

  template <class NewState, class NewCost, class Convert>
  [[nodiscard]] Audit<NewState, NewCost> as(Convert convert) const {
    return {states,
            moves,
            measured,
            estimate_sum,
            distance_sum,
            overestimates.template as<NewState, NewCost>(convert),
            inconsistencies.template as<NewState, NewCost>(convert)};
  }
};

/// The first heuristic dominates the second if it is never `below`.
template <class State, class Cost>
struct Comparison {
  Excess<State, Cost> above;  ///< `high` is the first's estimate.
  Excess<State, Cost> below;  ///< `high` is the second's.

  void add(const Comparison& later) {
    above.add(later.above);
    below.add(later.below);
  }

  template <class NewState, class NewCost, class Convert>
  [[nodiscard]] Comparison<NewState, NewCost> as(Convert convert) const {
    return {above.template as<NewState, NewCost>(convert),
            below.template as<NewState, NewCost>(convert)};
  }
};

namespace detail {

/// Calls `check(result, i)` for each i in parallel. The sum does not depend on the threads.
template <class Gathered, Domain D, class Check>
Gathered gather(const Survey<D>& survey, const Control& control, Check check) {
  constexpr std::size_t kChunk = 256;
  const std::size_t count = survey.states.size();
  const std::uint64_t work = count == 0 ? 0 : survey.work_for(survey.states[0]);
  std::vector<Gathered> parts((count + kChunk - 1) / kChunk);
  for_each_chunk(control, count, kChunk, [&](std::size_t begin, std::size_t end) {
    LimitChecker checker(control.limits);
    for (std::size_t i = begin; i < end; ++i) {
      checker.spend(work);
      check(parts[begin / kChunk], i);
    }
  });
  Gathered all;
  for (const Gathered& part : parts) all.add(part);
  return all;
}

}  // namespace detail

/// Checks each state of the survey, and each move from one. A difference between real costs that
/// rounding explains is ignored. Throws Fault::stopped.
template <Domain D, Heuristic<D> H>
Audit<typename D::State, typename D::Cost> audit(const Survey<D>& survey, const H& heuristic,
                                                 const Control& control = {}) {
  using Cost = D::Cost;
  using Gathered = Audit<typename D::State, Cost>;
  return detail::gather<Gathered>(survey, control, [&](Gathered& out, std::size_t i) {
    const auto& state = survey.states[i];
    const auto value = heuristic.evaluate(state);
    const Cost h = estimate_as<Cost>(heuristic, value);
    ++out.states;
    if (const Cost distance = survey.distances[i]; distance != survey.kNoDistance) {
      ++out.measured;
      out.estimate_sum += static_cast<double>(h);
      out.distance_sum += static_cast<double>(distance);
      if (cheaper(distance, h)) out.overestimates.add({1, {{state, h, distance}}});
    }
    survey.domain.for_each_move(state, [&](const D::Move& move) {
      const auto next = survey.domain.apply(state, move);
      const Cost step = survey.domain.cost(state, move);
      const Cost through = step + estimate_as<Cost>(heuristic, heuristic.update(value, next, move));
      ++out.moves;
      if (cheaper(through, h)) out.inconsistencies.add({1, {{state, h, through, next, step}}});
    });
  });
}

/// Throws Fault::stopped.
template <Domain D, Heuristic<D> A, Heuristic<D> B>
Comparison<typename D::State, typename D::Cost> compare(const Survey<D>& survey, const A& first,
                                                        const B& second,
                                                        const Control& control = {}) {
  using Cost = D::Cost;
  using Gathered = Comparison<typename D::State, Cost>;
  return detail::gather<Gathered>(survey, control, [&](Gathered& out, std::size_t i) {
    const auto& state = survey.states[i];
    const Cost a = estimate_as<Cost>(first, first.evaluate(state));
    const Cost b = estimate_as<Cost>(second, second.evaluate(state));
    if (cheaper(b, a)) out.above.add({1, {{state, a, b}}});
    if (cheaper(a, b)) out.below.add({1, {{state, b, a}}});
  });
}

}  // namespace loyd
