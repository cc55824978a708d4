// Internal. Runs a stream of jobs side by side, and delivers their results in order.
#pragma once

#include <cassert>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <utility>

#include "engine/base/process_memory.hpp"

namespace loyd {

/// A job does its work on any thread, and ends with a delivery: the part, such as printing, that
/// must happen one at a time and in the order of submission. Only a window of jobs is held, so a
/// stream of any length takes constant memory.
class OrderedJobs {
 public:
  using Delivery = std::function<void()>;
  /// Ends a job with the delivery that the argument returns, or with the exception that it throws.
  using Finish = std::function<void(const std::function<Delivery()>&)>;
  /// A job that does not throw must have `finish` called once, at any time and on any thread.
  using Job = std::function<void(const Finish& finish)>;
  /// Arranges for a function to be called once, on any thread.
  using Launcher = std::function<void(std::function<void()>)>;

  /// The window holds at most `window` jobs. Unless it holds just one, their bytes add up to at
  /// most `window_bytes`.
  OrderedJobs(Launcher launcher, std::size_t window,
              std::size_t window_bytes = std::numeric_limits<std::size_t>::max())
      : launcher_(std::move(launcher)), window_(window), window_bytes_(window_bytes) {}
  ~OrderedJobs() { wait_for_runners(); }

  /// Blocks while the window is full. Rethrows the first exception of a job or a delivery, after
  /// which nothing more is started or delivered.
  void submit(Job job, std::size_t bytes = 0) {
    {
      std::unique_lock lock(mutex_);
      if (slots_.size() >= window_) {
        changed_.wait(lock, [&] { return slots_.size() <= window_ / 2 || failure_; });
      }
      if (bytes_ + bytes > window_bytes_) {
        waiting_for_bytes_ = true;
        changed_.wait(lock,
                      [&] { return bytes_ == 0 || bytes_ + bytes <= window_bytes_ || failure_; });
        waiting_for_bytes_ = false;
      }
      if (failure_) std::rethrow_exception(failure_);
      slots_.push_back({.job = std::move(job), .delivery = {}, .bytes = bytes});
      bytes_ += bytes;
      ++runners_;
    }
    launcher_([this] { run_next(); });
  }

  /// Submits a job that does all its work in one call.
  void submit(std::function<Delivery()> job) {
    submit(Job([job = std::move(job)](const Finish& finish) { finish(job); }));
  }

  /// Waits for every delivery. Rethrows as `submit` does.
  void finish() {
    wait_for_runners();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Slot {
    Job job;
    Delivery delivery;
    std::size_t bytes;
  };

  void wait_for_runners() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return runners_ == 0; });
  }

  void run_next() {
    std::unique_lock lock(mutex_);
    assert(started_ < slots_.size());
    Slot& slot = slots_[started_++];
    const Job job = std::move(slot.job);
    const bool failed = failure_ != nullptr;
    lock.unlock();
    try {
      failed ? end(slot, [] { return Delivery(); })
             : job([this, &slot](const auto& make) { end(slot, make); });
    } catch (...) {
      end(slot, []() -> Delivery { throw; });
    }
  }

  void end(Slot& slot, const std::function<Delivery()>& make) noexcept {
    Delivery delivery;
    try {
      delivery = make();
    } catch (...) {
      const process_memory::NoRefusal reporting;
      delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    std::unique_lock lock(mutex_);
    slot.delivery = std::move(delivery);
    deliver_ready(lock);
    if (--runners_ == 0) changed_.notify_all();
  }

  void deliver_ready(std::unique_lock<std::mutex>& lock) {
    if (std::exchange(delivering_, true)) return;
    while (!failure_ && !slots_.empty() && slots_.front().delivery) {
      Delivery delivery = std::move(slots_.front().delivery);
      const std::size_t bytes = slots_.front().bytes;
      slots_.pop_front();
      --started_;
      lock.unlock();
      std::exception_ptr failure;
      try {
        delivery();
      } catch (...) {
        failure = std::current_exception();
      }
      delivery = {};
      lock.lock();
      bytes_ -= bytes;
      failure_ = failure;
      if (failure_ || waiting_for_bytes_ || slots_.size() == window_ / 2) changed_.notify_all();
    }
    delivering_ = false;
  }

  Launcher launcher_;
  std::size_t window_;
  std::size_t window_bytes_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Slot> slots_;   // Undelivered jobs, oldest first.
  std::size_t started_ = 0;  // The number of those jobs that have started.
  std::size_t runners_ = 0;  // Jobs that have been launched and have not ended.
  std::size_t bytes_ = 0;    // The bytes of the jobs whose deliveries have not ended.
  bool waiting_for_bytes_ = false;
  bool delivering_ = false;
  std::exception_ptr failure_;
};

}  // namespace loyd
