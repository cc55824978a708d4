// Internal. Counts the boards that are being solved, so that one can wait for the others' memory.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

#include "engine/base/control.hpp"

namespace loyd::solver {

class ActiveSolves {
 public:
  /// Counts one board until the end of the scope.
  class Scope {
   public:
    explicit Scope(ActiveSolves& solves) : solves_(solves) { ++solves_.running_; }
    ~Scope() {
      ++solves_.ended_;
      --solves_.running_;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    ActiveSolves& solves_;
  };

  /// The boards that are being solved, without those that wait.
  [[nodiscard]] int running() const { return running_; }
  [[nodiscard]] std::uint64_t ended() const { return ended_; }

  /// Waits until `ended()` has passed `seen`. Returns false at a limit, or if no other board is
  /// running. The caller must be inside a Scope. Waiting is rare and long, so it polls, which
  /// spares every other board a lock.
  bool wait_for_an_end(std::uint64_t seen, const Limits& limits) {
    if (--running_ > 0) {
      while (ended_ == seen && !limits.reached()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    }
    ++running_;
    return ended_ != seen && !limits.reached();
  }

 private:
  std::atomic<int> running_ = 0;
  std::atomic<std::uint64_t> ended_ = 0;
};

}  // namespace loyd::solver
