// Internal. The part of a rank that searches. It solves whole problems, or batches of work units.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "tools/cluster/mailbox.hpp"
#include "tools/cluster/problem_solver.hpp"

namespace loyd::cluster {

/// Every rank has a worker, including rank 0. One thread passes it the coordinator's messages, and
/// the work that they start runs on other threads.
class Worker {
 public:
  Worker(Mailbox& mailbox, ProblemSolver& solver) : mailbox_(mailbox), solver_(solver) {}
  /// Stops all work, and waits for it to end.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void on(message::Solve request);
  void on(message::Halt halt);
  void on(message::Join join);
  void on(ida::WorkBatch batch);
  void on(message::Recall recall);

 private:
  struct Task {
    std::stop_source stop;
    std::atomic<bool> halt_when_searching = false;
  };

  [[nodiscard]] message::Solved solve(message::Solve& request, Task& task);
  void search_batches(std::uint64_t id, ida::Search& search, const std::stop_token& leave);
  /// Sends any exception of `work` to the coordinator.
  void report_failure_of(std::uint64_t id, const std::function<void()>& work);

  Mailbox& mailbox_;
  ProblemSolver& solver_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::uint64_t, Task> tasks_;
  std::optional<ida::WorkBatch> next_batch_;
  std::stop_source recall_;  // It stops the latest batch.
  std::jthread batch_thread_;
};

}  // namespace loyd::cluster
