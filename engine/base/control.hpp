// Internal, exported. The limits, threads and progress callback that a caller gives to a search.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>
#include <string>

namespace loyd {

using Clock = std::chrono::steady_clock;

[[nodiscard]] inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The result is negative once the deadline has passed.
[[nodiscard]] inline double seconds_until(Clock::time_point deadline) {
  return -seconds_since(deadline);
}

/// The time `seconds` from now. More than 1e9 seconds means that there is no deadline.
[[nodiscard]] inline Clock::time_point deadline_in(double seconds) {
  if (seconds > 1e9) return Clock::time_point::max();
  const std::chrono::duration<double> span(seconds);
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
}

struct Limits {
  Clock::time_point deadline = Clock::time_point::max();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();  ///< Expansions.
  std::size_t memory = std::numeric_limits<std::size_t>::max();     ///< Bytes.
  std::stop_token stop;
  /// A search that proves lower bounds stops once its lower bound reaches this value.
  double bound = std::numeric_limits<double>::infinity();

  /// Whether work that has expanded this many nodes must end now.
  [[nodiscard]] bool reached(std::uint64_t expanded = 0) const {
    return expanded >= nodes || stop.stop_requested() ||
           (deadline != Clock::time_point::max() && Clock::now() >= deadline);
  }
};

/// A report from work that is running.
struct Progress {
  std::string task;            ///< "bound 52", "table 1 of 2".
  double share = 0;            ///< The completed fraction of the task.
  std::uint64_t expanded = 0;  ///< This is 0 for work that is not a search.
  double nodes_a_second = 0;
  std::optional<double> seconds_left = {};  ///< An estimate for the current task.
};

/// The threads that a piece of work may use. This base class uses only the calling thread.
class Executor {
 public:
  virtual ~Executor() = default;

  /// The most threads that `run` uses.
  [[nodiscard]] virtual int size() const { return 1; }

  /// Calls `worker` on this thread and on any others that are free, and waits for all the calls.
  /// One call must be able to do all the work, and a call that finds none left must return.
  virtual void run(const std::function<void()>& worker) { worker(); }

  static Executor& sequential() {
    static Executor executor;
    return executor;
  }
};

struct Control {
  Limits limits;
  Executor* crew = &Executor::sequential();
  /// Any thread of the executor may call this function, but never two threads at once.
  std::function<void(const Progress&)> on_progress;
};

}  // namespace loyd
