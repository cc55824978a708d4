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

  /// The same for one of several threads, which had been allowed `held` nodes. The allowances that
  /// are out never add up to more than the node limit leaves, so at the last it waits for them.
  std::uint64_t renew(Counters& counters, std::uint64_t held);
  /// For a thread that is about to wait for work, or to end.
  void release(Counters& counters, std::uint64_t held);

  /// Passes on a report, unless one was made very recently. `waiting` units are not yet begun.
  void report(std::size_t waiting);

  // The rest are for when no worker is running.

  /// Takes on the counts of an iteration's earlier run.
  void restore(const Counters& counters);
  /// Says what the iteration in hand is, for reports.
  void describe(double bound, std::size_t units);
  /// Ends the iteration in hand, and returns its counts.
  Counters end_iteration();
  void pause_at(Clock::time_point time) { pause_at_ = time; }

  [[nodiscard]] const Counters& iteration_counters() const { return iteration_counters_; }
  [[nodiscard]] const Counters& total() const { return total_; }
  [[nodiscard]] std::uint64_t nodes_left() const;
  /// Whether a limit has been reached. A pause is none.
  [[nodiscard]] bool spent() const { return control_.limits.reached(total_.expanded); }

 private:
  void add_counts(Counters& counters, std::uint64_t held);
  [[nodiscard]] std::uint64_t allowance() const;
  [[nodiscard]] double share_done(std::size_t waiting) const;

  const Control& control_;
  std::mutex mutex_;
  std::condition_variable allowance_returned_;
  std::uint64_t held_ = 0;  // By all the threads.
  Counters total_;
  Counters iteration_counters_;
  Clock::time_point pause_at_ = Clock::time_point::max();

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_report_;
  std::uint64_t restored_ = 0;
  double bound_ = 0;
  std::size_t units_ = 0;
  double previous_expanded_ = 0;
  double growth_ = 0;    // From the lap before the last; 0 if there was none.
  double expected_ = 0;  // Expansions in this lap; 0 if there is no telling.
};

}  // namespace loyd::ida
