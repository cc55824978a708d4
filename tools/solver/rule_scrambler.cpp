#include "tools/solver/rule_scrambler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/domains/rules/backward_search.hpp"
#include "engine/domains/rules/backward_walker.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd {

RuleScrambler::RuleScrambler(RulePuzzle puzzle, std::uint64_t seed, SolveOptions options)
    : puzzle_(std::move(puzzle)),
      options_(std::move(options)),
      random_(seed),
      walker_(std::make_shared<const rules::BackwardWalker>(*puzzle_.with_starred_tests())) {}

/// Sliding tiles mix slowly, because the blank must pass each tile many times. The length grows
/// with the square of the variables for their sake.
RuleState RuleScrambler::random() {
  constexpr std::size_t kStepsPerPairOfVariables = 20;
  constexpr std::size_t kLeastSteps = 1000;
  constexpr std::size_t kMostSteps = 100'000;
  const std::size_t variables = puzzle_.variables();
  const std::size_t least =
      std::clamp(kStepsPerPairOfVariables * variables * variables, kLeastSteps, kMostSteps);
  return walk(static_cast<int>(least + random_.below(least / 4)));
}

RuleState RuleScrambler::walk(int steps) {
  if (steps < 0) throw Error(Fault::input, "a number of moves cannot be negative");
  return extend(walker_->random_goal(random_), steps, solver::limits_from_now(options_));
}

RuleState RuleScrambler::extend(RuleState state, std::size_t steps, const Limits& limits) {
  constexpr std::size_t kStepsBetweenChecks = 1024;
  for (; steps > kStepsBetweenChecks; steps -= kStepsBetweenChecks) {
    state = walker_->walk(std::move(state), kStepsBetweenChecks, random_);
    throw_if_reached(limits);
  }
  return walker_->walk(std::move(state), steps, random_);
}

RuleState RuleScrambler::at_distance(int distance, Solver& solver) {
  if (distance < 0) throw Error(Fault::input, "a distance cannot be negative");
  const Limits limits = solver::limits_from_now(options_);
  try {
    if (layer_distance_ != distance) list_layer(distance, limits);
    if (!layer_) return climb_to(distance, solver, limits);
    if (layer_->empty()) {
      throw Error(Fault::input,
                  fmt::format("no state of {} is at distance {}", puzzle_.name(), distance));
    }
    const RuleState& state = (*layer_)[random_.below(layer_->size())];
    // A starred test that does not hold lets `solve` find a cheaper path than the layers know.
    const bool is_exact = puzzle_.with_starred_tests() == puzzle_.structure() ||
                          cost_of(state, solver, limits) == distance;
    return is_exact ? state : climb_to(distance, solver, limits);
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
    throw Error(Fault::stopped,
                fmt::format("found no state at distance {}, and there may be none: {}", distance,
                            error.what()));
  }
}

void RuleScrambler::list_layer(int distance, const Limits& limits) {
  constexpr std::size_t kMostStates = 200'000;
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  Control control;
  control.limits = limits;
  control.limits.memory = kMostBytes;
  std::optional<std::vector<RuleState>> layer(std::in_place);
  std::size_t visited = 0;
  try {
    rules::visit_by_distance(*puzzle_.with_starred_tests(), control,
                             [&](const RuleState& state, rules::Cost cost) {
                               if (cost == distance) layer->push_back(state);
                               return cost <= distance && ++visited < kMostStates;
                             });
    if (visited == kMostStates) layer.reset();
  } catch (const Error& error) {
    if (error.fault() != Fault::limit) throw;
    layer.reset();
  }
  layer_ = std::move(layer);
  layer_distance_ = distance;
}

/// Extends a walk, and keeps the extension unless it passes the distance or loses ground. Some
/// extensions that lose ground are kept too, so that the walk can leave a local maximum.
RuleState RuleScrambler::climb_to(int distance, Solver& solver, const Limits& limits) {
  constexpr std::uint32_t kTriesPerRetreat = 8;
  const rules::Cost step_cost = puzzle_.structure()->typical_cost();
  RuleState state = walker_->random_goal(random_);
  for (int cost = 0; cost != distance;) {
    throw_if_reached(limits);
    const std::size_t steps = ((distance - cost) / step_cost) + random_.below(2);
    RuleState next = extend(state, std::max<std::size_t>(steps, 1), limits);
    if (next == state) {
      state = walker_->random_goal(random_);
      cost = 0;
    } else if (const int next_cost = cost_of(next, solver, limits);
               next_cost <= distance &&
               (next_cost >= cost || random_.below(kTriesPerRetreat) == 0)) {
      state = std::move(next);
      cost = next_cost;
    }
  }
  return state;
}

int RuleScrambler::cost_of(const RuleState& state, Solver& solver, const Limits& limits) const {
  SolveOptions options = options_;
  if (options.time_limit) options.time_limit = std::max(0.0, seconds_until(limits.deadline));
  const Solution solution = solver.solve(puzzle_, state, options);
  if (solution.status != Status::optimal) throw Error(Fault::stopped, solution.reason);
  return solution.length;
}

}  // namespace loyd
