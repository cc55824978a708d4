// Internal. The settings in which the best-first algorithms differ.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "engine/search/best_first/open_list.hpp"
#include "engine/search/method.hpp"

namespace loyd::best_first {

template <Domain D>
struct BestFirstPolicy {
  using Cost = D::Cost;

  double g_weight = 1;  ///< f = g_weight * g + h_weight * h.
  double h_weight = 1;
  bool informed;
  bool by_age;   ///< The order ignores costs, and a state keeps the first path found to it.
  bool reopens;  ///< A closed state that gets a cheaper path is opened again.
  bool pathmax;
  bool proves;           ///< No solution costs less than the f of a node that is chosen.
  bool integral = true;  ///< Ranks are integers.
  QueueKind queue_kind = QueueKind::heap;

  /// Throws Fault::input for a method that does not fit.
  BestFirstPolicy(const Method& method, Cost root_estimate) {
    using enum Algorithm;
    method.check();
    const Algorithm algorithm = method.algorithm;
    if (!is_best_first(algorithm)) throw Error(Fault::input, "not a best-first algorithm");
    if (algorithm == greedy) g_weight = 0;
    if (algorithm == wastar) h_weight = method.weight;
    informed = uses_heuristic(algorithm);
    by_age = algorithm == bfs || algorithm == dfs;
    reopens = method.options.reopen && (algorithm == astar || algorithm == wastar);
    pathmax = method.options.pathmax && algorithm == astar;
    proves =
        algorithm == ucs || (algorithm == astar && reopens) || (algorithm == bfs && UnitCosts<D>);
    integral = std::is_integral_v<Cost> && h_weight == std::floor(h_weight);
    g_factor_ = static_cast<std::uint64_t>(g_weight);
    h_factor_ = static_cast<std::uint64_t>(h_weight);
    if (by_age) {
      queue_kind = algorithm == bfs ? QueueKind::oldest_first : QueueKind::newest_first;
    } else if (wants_buckets(method.options.queue, root_estimate)) {
      queue_kind = QueueKind::buckets;
    } else if (h_weight > 1) {
      integral = false;  // The product might overflow.
    }
  }

  [[nodiscard]] double priority(Cost g, Cost h) const {
    return (g_weight * static_cast<double>(g)) + (h_weight * static_cast<double>(h));
  }

  [[nodiscard]] std::uint64_t rank(Cost g, Cost h) const {
    if (!std::is_integral_v<Cost> || !integral) return std::bit_cast<std::uint64_t>(priority(g, h));
    return (g_factor_ * static_cast<std::uint64_t>(g)) +
           (h_factor_ * static_cast<std::uint64_t>(h));
  }

 private:
  [[nodiscard]] bool wants_buckets(Queue queue, Cost root_estimate) const {
    constexpr double kSmall = 2048;
    if (queue == Queue::buckets && !integral) {
      throw Error(Fault::input,
                  "a bucket queue needs whole costs and a whole weight; use the heap");
    }
    if (queue != Queue::automatic) return queue == Queue::buckets;
    return UnitCosts<D> && integral && (!informed || priority(0, root_estimate + 1) <= kSmall);
  }

  std::uint64_t g_factor_;
  std::uint64_t h_factor_;
};

}  // namespace loyd::best_first
