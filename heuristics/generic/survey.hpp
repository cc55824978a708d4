// Internal, exported. States with their true costs to a goal, against which to check a heuristic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/limit_checker.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/containers/state_table.hpp"
#include "engine/search/cost.hpp"

namespace loyd {

template <Domain D>
struct Survey {
  using Cost = D::Cost;
  /// The distance of a state that reaches no goal, or of a sample that was not solved.
  static constexpr Cost kNoDistance = kInfiniteCost<Cost>;

  const D& domain;
  std::vector<typename D::State> states = {};
  std::vector<Cost> distances = {};
  bool exhaustive = false;  ///< No move leads out of `states`.

  /// The work of expanding a state like this one, in the units of a LimitChecker.
  [[nodiscard]] std::uint64_t work_for(const D::State& state) const {
    return LimitChecker::kStoringExpansion + (4 * owned_bytes(key_of(domain, state)));
  }

  void add(const D::State& state, Cost distance = kNoDistance) {
    states.push_back(state);
    distances.push_back(distance);
  }
};

/// Every state that can be reached from `seeds`. Moves may be one-way: distances come from
/// Dijkstra's algorithm over the reversed moves. Throws Fault::limit or Fault::stopped.
template <Domain D>
Survey<D> survey(const D& domain, std::span<const typename D::State> seeds,
                 const Control& control = {}) {
  using Cost = D::Cost;
  struct Arrival {
    NodeId from;
    Cost cost;
    std::size_t earlier;  // The state's previous arrival, plus 1.
  };
  MemoryBudget budget(control.limits.memory);
  // Each state's data is the index of its last arrival, plus 1.
  StateTable<D, std::size_t> seen(domain, budget, control.limits);
  SegmentedVector<Arrival> arrivals(budget);
  const auto number = [&](const D::State& state) {
    const Key<D> key = key_of(domain, state);
    return seen.insert(key, seen.hash(key)).first;
  };
  LimitChecker checker(control.limits);
  for (const auto& seed : seeds) {
    checker.spend(16);
    number(seed);
  }

  Survey<D> out{.domain = domain, .exhaustive = true};
  using Reached = std::pair<Cost, NodeId>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  for (NodeId id = 0; id < seen.size(); ++id) {
    if (id % 1024 == 0 || id >= control.limits.nodes) throw_if_reached(control.limits, id);
    budget.take(2 * (sizeof(typename D::State) + sizeof(Cost)));
    const auto state = seen.state(id);
    out.add(state, domain.is_goal(state) ? Cost{} : out.kNoDistance);
    if (domain.is_goal(state)) open.emplace(Cost{}, id);
    domain.for_each_move(state, [&](const D::Move& move) {
      std::size_t& last = seen[number(domain.apply(state, move))].data;
      arrivals.push_back({id, static_cast<Cost>(domain.cost(state, move)), last});
      last = arrivals.size();
    });
  }
  while (!open.empty()) {
    const auto [distance, id] = open.top();
    open.pop();
    checker.spend(LimitChecker::kStoringExpansion);
    if (distance > out.distances[id]) continue;
    for (std::size_t i = seen[id].data; i != 0; i = arrivals[i - 1].earlier) {
      const Arrival& arrival = arrivals[i - 1];
      if (distance + arrival.cost >= out.distances[arrival.from]) continue;
      open.emplace(out.distances[arrival.from] = distance + arrival.cost, arrival.from);
    }
  }
  return out;
}

/// The `most` states nearest to `goal`, which is the only goal, in a domain where every move costs
/// 1 and can be undone. Throws Fault::limit or Fault::stopped.
template <UnitCosts D>
Survey<D> survey_around(const D& domain, const typename D::State& goal, std::size_t most,
                        const Control& control = {}) {
  MemoryBudget budget(control.limits.memory);
  StateTable<D> seen(domain, budget, control.limits);
  Survey<D> out{.domain = domain, .exhaustive = true};
  const auto visit = [&](const D::State& state, D::Cost distance) {
    const Key<D> key = key_of(domain, state);
    if (seen.size() >= most) {
      out.exhaustive = out.exhaustive && seen.contains(key, seen.hash(key));
    } else if (seen.insert(key, seen.hash(key)).second) {
      budget.take(sizeof(state) + (2 * sizeof(distance)) + owned_bytes(key));
      out.distances.push_back(distance);
    }
  };
  visit(goal, 0);
  LimitChecker checker(control.limits);
  const std::uint64_t work = out.work_for(goal);
  for (NodeId id = 0; id < seen.size() && out.exhaustive; ++id) {
    if (id % 1024 == 0 || id >= control.limits.nodes) throw_if_reached(control.limits, id);
    checker.spend(work);
    const auto state = seen.state(id);
    domain.for_each_move(state, [&](const D::Move& move) {
      visit(domain.apply(state, move), out.distances[id] + 1);
    });
  }
  // The states are listed last, because a list that grew with the search would be copied often.
  out.states.reserve(seen.size());
  for (NodeId id = 0; id < seen.size(); ++id) {
    checker.spend(work / 16);
    out.states.push_back(seen.state(id));
  }
  return out;
}

}  // namespace loyd
