// Internal. Parallel iterative deepening over any kernel.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "loyd/engine/control.hpp"
#include "loyd/engine/deepening/courier.hpp"
#include "loyd/engine/deepening/descent.hpp"
#include "loyd/engine/result.hpp"

namespace loyd {

/// How many nodes the frontier may make. It depends on node counts alone, never on the clock or
/// the threads, so the counts of completed iterations are the same in every run.
struct FrontierSize {
  std::size_t initial = 0;
  std::size_t most = 0;
  std::uint64_t expansions_per_node = 1;  ///< The search earns one more for each so many.

  [[nodiscard]] std::size_t after(std::uint64_t expanded) const {
    return std::min<std::size_t>(most, initial + (expanded / expansions_per_node));
  }
};

/// The path is left to the caller, who knows how to read it from the goal node.
template <Kernel K>
struct Deepened {
  Result<typename K::Move, typename K::Cost> result;
  std::optional<typename K::Node> goal;
};

/// IDA* (Korf, 1985): searches under rising bounds, each the least total that the last one cut off.
/// The first is at least `proved`, a cost that no solution is known to beat. The status and the
/// lower bound take the kernel's totals to be admissible.
template <Kernel K>
Deepened<K> deepen(K& kernel, const typename K::Node& root, typename K::Cost proved,
                   FrontierSize frontier_size, const Control& control) {
  using Cost = K::Cost;
  Descent<K> descent{kernel, root, control, {}, {.bound = std::max(proved, kernel.total(root))}};
  Courier<K> courier(descent);
  if (!courier.start()) return {};
  const Pass<K>& pass = descent.pass;
  while (static_cast<double>(pass.bound) < control.limits.bound) {
    const std::uint64_t expanded = descent.meter.total().expanded;
    if (control.in_hand && control.in_hand(pass.bound, expanded)) break;
    if (control.regroup && !descent.begun && control.regroup(pass.bound, expanded)) break;
    courier.work(frontier_size.after(expanded));
    if (!pass.done || pass.goal || pass.least_cut_off == std::numeric_limits<Cost>::max()) break;
    descent.raise_bound();
  }
  courier.finish();

  Deepened<K> out{.result = {}, .goal = pass.goal};
  if (pass.done) out.result.status = pass.goal ? Status::optimal : Status::unsolvable;
  out.result.lower_bound = pass.bound;
  out.result.counters = descent.meter.total();
  out.result.iterations = std::move(descent.iterations);
  if (descent.begun) out.result.iterations.push_back({pass.bound, descent.meter.lap()});
  return out;
}

/// One iteration that goes on past goals: it enters in the tally the end of every path within
/// `bound` that the kernel allows, until that wants no more. No solution may cost less than
/// `bound`.
template <Kernel K>
Swept sweep(K& kernel, const typename K::Node& root, typename K::Cost bound, Gathering<K> gathering,
            const Control& control) {
  if (kernel.total(root) > bound) return {};
  Descent<K> descent{kernel, root, control, std::move(gathering), {.bound = bound}};
  Courier<K> courier(descent);
  if (!courier.start()) return {};
  courier.work(0);
  courier.finish();
  return {.finished = descent.pass.done, .counters = descent.meter.total()};
}

}  // namespace loyd
