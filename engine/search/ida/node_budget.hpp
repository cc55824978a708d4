// Internal. Counts a search's work across threads, applies its limits, and reports progress.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"

namespace loyd::ida {

class NodeBudget {
 public:
  explicit NodeBudget(const Control& control);

  /// Moves a thread's counts into the totals. Returns how many more nodes the thread may expand
  /// before it calls again: 0 when the search must stop or pause.
  std::uint64_t charge(Counters& counters);

  /// Like `charge`, for a thread that holds an allowance of `held` nodes. The allowances never add
  /// up to more than the node limit leaves, so near the limit a thread waits for those of the
  /// others.
  std::uint64_t renew(Counters& counters, std::uint64_t held);
  /// Returns the allowance of a thread that is about to wait for work, or to end.
  void release(Counters& counters, std::uint64_t held);

  /// Reports progress, unless the last report is recent. `waiting` units are not yet begun.
  void report(std::size_t waiting);

  // Call the functions below only while no worker is running.

  /// Adds the counts of an iteration from a snapshot.
  void restore(const Counters& counters);
  /// Sets the current iteration's bound and number of units, for progress reports.
  void describe(double bound, std::size_t units);
  /// Ends the current iteration, and returns its counts.
  Counters end_iteration();
  void pause_at(Clock::time_point time) { pause_at_ = time; }

  [[nodiscard]] const Counters& iteration_counters() const { return iteration_counters_; }
  [[nodiscard]] const Counters& total() const { return total_; }
  [[nodiscard]] std::uint64_t nodes_left() const;
  /// Whether a limit has been reached. A pause is not a limit.
  [[nodiscard]] bool spent() const { return control_.limits.reached(total_.expanded); }

 private:
  void add_counts(Counters& counters, std::uint64_t held);
  [[nodiscard]] std::uint64_t allowance() const;
  [[nodiscard]] double share_done(std::size_t waiting) const;

  const Control& control_;
  std::mutex mutex_;
  std::condition_variable allowance_returned_;
  std::uint64_t held_ = 0;  // The sum of the threads' allowances.
  Counters total_;
  Counters iteration_counters_;
  Clock::time_point pause_at_ = Clock::time_point::max();

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_report_;
  std::uint64_t restored_ = 0;
  double bound_ = 0;
  std::size_t units_ = 0;
  double previous_expanded_ = 0;
  double growth_ = 0;    // The last ratio of two iterations, or 0 if it is unknown.
  double expected_ = 0;  // The forecast expansions of this iteration, or 0 if unknown.
};

}  // namespace loyd::ida
