// Internal, exported. How a caller limits, cancels, watches and staffs a piece of work.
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

/// The time `seconds` from now. Centuries and infinity mean never.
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
  /// A search that proves lower bounds stops once it has proved this one.
  double bound = std::numeric_limits<double>::infinity();

  /// Whether work that has expanded this many nodes must end now.
  [[nodiscard]] bool reached(std::uint64_t expanded = 0) const {
    return expanded >= nodes || stop.stop_requested() ||
           (deadline != Clock::time_point::max() && Clock::now() >= deadline);
  }
};

/// A report from work in hand.
struct Progress {
  std::string task;            ///< "bound 52", "table 1 of 2".
  double share = 0;            ///< Of the task, from 0 to 1.
  std::uint64_t expanded = 0;  ///< By the search so far; 0 for other work.
  double nodes_a_second = 0;
  std::optional<double> seconds_left = {};  ///< Of the task: an estimate, if there is one.
};

/// The threads that a piece of work may use. This base class has only the caller's.
class Executor {
 public:
  virtual ~Executor() = default;

  /// The most threads that `run` uses.
  [[nodiscard]] virtual int size() const { return 1; }

  /// Calls `worker` on this thread and on any others that are free, and waits for all the calls.
  /// One call must be able to do all the work, and a call that finds none left must return.
  virtual void run(const std::function<void()>& worker) { worker(); }

  static Executor& sequential() {
    static Executor crew;
    return crew;
  }
};

struct Control {
  Limits limits;
  Executor* crew = &Executor::sequential();
  /// Called now and then, from any thread of the crew, but never from two at once.
  std::function<void(const Progress&)> on_progress;
};

}  // namespace loyd
