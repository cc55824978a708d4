// Internal. Waits and stop tokens that respect a caller's limits.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

#include "engine/base/control.hpp"

namespace loyd {

[[nodiscard]] inline bool has_deadline(const Limits& limits) {
  return limits.deadline != Clock::time_point::max();
}

/// Takes the lock, unless the deadline passes or the caller cancels first.
[[nodiscard]] inline bool lock_within(std::unique_lock<std::mutex>& lock, const Limits& limits) {
  while (!lock.try_lock()) {
    if (limits.reached()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// A token that is set as soon as either of two others is.
class EitherStop {
 public:
  EitherStop(const std::stop_token& first, const std::stop_token& second)
      : first_(first, [this] { source_.request_stop(); }),
        second_(second, [this] { source_.request_stop(); }) {}

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> first_;
  std::stop_callback<std::function<void()>> second_;
};

}  // namespace loyd
