// Internal, exported. An executor with oneTBB threads, or with one thread in WebAssembly.
#pragma once

#include <functional>
#include <memory>

#include "engine/base/control.hpp"

namespace loyd {

/// At most `threads` threads work in the pool at once, including the callers of `run`. Independent
/// jobs and their parallel regions share those threads. A free thread starts a waiting job if there
/// is one, and otherwise joins the parallel region of a running job.
class ThreadPool final : public Executor {
 public:
  /// 0 means one thread for each core that the process may use. Throws Fault::limit if the system
  /// will not start so many.
  explicit ThreadPool(int threads = 0);
  ~ThreadPool() override;

  [[nodiscard]] int size() const override;
  void run(const std::function<void()>& worker) override;

  /// Starts `job`, which must not throw, when a thread is free. Returns at once.
  void enqueue(std::function<void()> job);

  /// Runs `count` copies of `job`, waits for them all, and rethrows the first exception. Unlike in
  /// `run`, a thread whose copy has ended then joins the parallel regions of the other copies.
  void run_copies(int count, const std::function<void()>& job);

  /// Runs `job` in the pool. While the thread waits in `run`, it takes no work from other jobs.
  void isolate(const std::function<void()>& job);

  /// Switches on the clock that `busy_seconds` reads. Call it while the pool has no work.
  void time_work();
  /// The processor time of all threads in `isolate` and in the workers of `run`. A thread that
  /// spins or sleeps for want of work adds nothing. Call it while the pool has no work.
  [[nodiscard]] double busy_seconds() const;

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace loyd
