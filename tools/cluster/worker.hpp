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
#include <string>
#include <thread>

#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cluster/mailbox.hpp"

namespace loyd::cluster {

/// The limits and callbacks of the work on one problem.
struct JobControl {
  std::optional<double> time_limit = {};  ///< In seconds.
  std::optional<std::uint64_t> node_limit = {};
  std::stop_token stop = {};
  std::function<void(const Progress&)> on_progress = {};
  std::function<void(const std::string&)> on_warning = {};
};

/// What a cluster needs from a domain, whose problems the cluster sees only as bytes. Each rank has
/// a ProblemSolver, and many threads may call it at once.
class ProblemSolver {
 public:
  /// It is given a search, and the digest of the tables that the search uses.
  using SearchUser = std::function<void(ida::Search& search, std::uint64_t digest)>;

  virtual ~ProblemSolver() = default;

  [[nodiscard]] virtual ThreadPool& pool() = 0;
  /// The release and the options that all ranks must have in common, in words for the user.
  [[nodiscard]] virtual std::string settings() const = 0;
  /// Whether `Solution::setup_seconds` counts against the time limit.
  [[nodiscard]] virtual bool time_limit_includes_setup() const = 0;
  /// Whether a heuristic's names alone decide its digest. If not, its definition counts too.
  [[nodiscard]] virtual bool names_decide_digest() const { return true; }

  /// Solves a whole problem, stepping each of its IDA* searches through `checkpointer`.
  virtual Solution solve(const Bytes& problem, const JobControl& control,
                         solver::Checkpointer& checkpointer) = 0;
  /// Makes the same search as a call of `solve` on another rank has made, and passes it to `use`.
  virtual void with_search(const Bytes& problem, const solver::SearchSpec& spec,
                           const std::stop_token& stop, const SearchUser& use) = 0;
};

/// Every rank has a worker, including rank 0. One thread passes it the coordinator's messages, and
/// the work that they start runs on other threads.
class Worker {
 public:
  Worker(Mailbox& mailbox, ProblemSolver& solver) : mailbox_(mailbox), solver_(solver) {}
  /// Stops all work, and waits for it to end.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void handle(Message message);

 private:
  struct Task {
    std::stop_source stop;
    std::atomic<bool> halt_when_searching = false;
  };

  void on(message::Solve request);
  void on(message::Halt halt);
  void on(message::Join join);
  void on(ida::WorkBatch batch);
  void on(message::Recall recall);
  void on(const auto& /*message_for_the_coordinator*/) {}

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

/// Runs a worker on a rank other than 0, until rank 0 calls `shut_down`.
void serve(Mailbox& mailbox, ProblemSolver& solver);
/// Rank 0 must call this at its end, even if it has made no Coordinator.
void shut_down(Mailbox& mailbox);

}  // namespace loyd::cluster
