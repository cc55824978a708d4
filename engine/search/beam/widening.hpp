// Internal. Finds the width that the limits allow, by trying ever wider beams.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/search/cost.hpp"

namespace loyd {

/// Chooses each width from the cost of the previous beam, so that the last beam gets most of the
/// time, nodes and memory.
class BeamWidening {
 public:
  static constexpr std::size_t kFirstWidth = 64;
  /// With no limit on time or nodes, a solution is improved for so many seconds.
  static constexpr double kDefaultSeconds = 1;
  /// With no such limit, the search for a first solution ends after about this many seconds.
  static constexpr double kFirstSolutionSeconds = 10;

  explicit BeamWidening(const Limits& limits) : limits_(limits) {
    if (limits.deadline == Limits{}.deadline && limits.nodes == Limits{}.nodes) {
      stop_improving_at_ = deadline_in(kDefaultSeconds);
      give_up_at_ = deadline_in(kFirstSolutionSeconds);
    }
  }

  /// Calls `beam(width, cost to beat, control)`, and returns the best of the results, with the
  /// counters of all.
  template <class Move, class Cost, class Beam>
  Result<Move, Cost> run(Beam beam, Control control) {
    Result<Move, Cost> best;
    for (std::size_t width = kFirstWidth; width > 0;) {
      const Clock::time_point start = Clock::now();
      control.limits.nodes = limits_.nodes - best.counters.expanded;
      if (best.solved()) control.limits.deadline = std::min(limits_.deadline, stop_improving_at_);
      Result<Move, Cost> last =
          beam(width, best.solved() ? best.cost : kInfiniteCost<Cost>, control);
      const Usage usage{width, seconds_since(start), last.counters.expanded, last.stored_bytes};
      merge_result(best, std::move(last));
      if (!best.too_narrow || best.status == Status::optimal) break;
      width = next_width(usage, best.counters.expanded, best.solved());
    }
    return best;
  }

 private:
  struct Usage {
    std::size_t width;
    double seconds;
    std::uint64_t expanded;
    std::size_t bytes;
  };

  template <class Move, class Cost>
  static void merge_result(Result<Move, Cost>& best, Result<Move, Cost> last) {
    best.counters += last.counters;
    best.stored = std::max(best.stored, last.stored);
    best.stored_bytes = std::max(best.stored_bytes, last.stored_bytes);
    best.lower_bound = std::max(best.lower_bound, last.lower_bound);
    best.too_narrow = last.too_narrow;
    if (last.solved() || !best.solved()) {
      best.status = last.status;
      best.cost = last.cost;
      best.path = std::move(last.path);
    }
    mark_if_optimal(best);
  }

  /// Returns 0 if no wider beam is worth starting.
  [[nodiscard]] std::size_t next_width(const Usage& last, std::uint64_t expanded,
                                       bool solved) const {
    constexpr double kGrowth = 8;
    constexpr double kLeastGrowth = 1.25;
    constexpr double kSafety = 0.9;
    const auto ratio = [](auto left, auto used) {
      return kSafety * static_cast<double>(left) / static_cast<double>(used);
    };
    const Clock::time_point end =
        std::min(limits_.deadline, solved ? stop_improving_at_ : give_up_at_);
    const double affordable = std::min(ratio(seconds_until(end), last.seconds + 1e-9),
                                       ratio(limits_.nodes - expanded, last.expanded + 1));
    const double fitting = ratio(limits_.memory, last.bytes + 1);
    double growth = std::min(affordable, fitting);
    if (growth > (solved ? kGrowth * kGrowth : kGrowth)) growth = kGrowth;
    if (growth < kLeastGrowth) return 0;
    return static_cast<std::size_t>(growth * static_cast<double>(last.width));
  }

  Limits limits_;
  Clock::time_point stop_improving_at_ = Clock::time_point::max();
  Clock::time_point give_up_at_ = Clock::time_point::max();
};

}  // namespace loyd
