// Internal. Rank 0 of a cluster, which assigns problems to the ranks. It depends on no domain.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "tools/cluster/worker.hpp"
#include "tools/cluster/worker_group.hpp"
#include "tools/solver/solve_batch.hpp"

namespace loyd::cluster {

/// One problem to solve.
struct Job {
  Bytes problem;
  /// Jobs with the same name here must get the same tables from the same heuristic.
  std::string state_space;
  bool divisible = true;  ///< Whether several ranks can share the search.
  JobControl control;     ///< Its stop token is ignored, because a cluster stops as a whole.
  solver::Checkpointer* checkpointer = nullptr;  ///< It must live until `done` is called.
  std::function<void(solver::JobResult)> done;   ///< It is called once, from any thread.
};

/// Ranks follow the same rule as threads. A free rank starts a waiting job if there is one, and
/// otherwise joins a search that is under way. To be joined, the oldest job is recalled from its
/// rank with its state, and a thread here resumes it with a group of all the free ranks.
/// Rank 0 also has a worker of its own. One thread receives the messages for both.
class Coordinator {
 public:
  /// Waits for every rank to call `serve`. Throws Fault::input if the ranks' settings differ.
  /// `stop` ends all jobs, and `on_note` receives the other ranks' remarks for the user.
  Coordinator(Mailbox& mailbox, ProblemSolver& solver, const std::stop_token& stop = {},
              std::function<void(const std::string&)> on_note = {});

  /// The threads of all ranks together.
  [[nodiscard]] std::size_t threads() const { return threads_; }
  void submit(Job job);

 private:
  struct Rank {
    int threads = 1;
    int jobs = 0;
    int quota = 0;  // It exceeds `threads` while jobs finish too fast to be sent one at a time.
    bool in_group = false;
  };
  struct RunningJob {
    Job job;
    int rank = 0;
    Clock::time_point since;
  };

  void await_ranks();
  void receive_messages(const std::stop_token& quit);
  void on(int rank, const message::Saved& saved);
  void on(int rank, const message::Report& report);
  void on(int rank, message::Solved solved);
  void on(int rank, const message::Failure& failure);
  void on(int rank, const message::Note& note);
  void on(int rank, const message::Ready& ready) { group_.on(rank, ready); }
  void on(int rank, message::BatchDone done) { group_.on(rank, std::move(done)); }
  void on(int /*rank*/, auto for_worker) { worker_.handle(std::move(for_worker)); }
  void tick();

  [[nodiscard]] Job& running_job(std::uint64_t id);
  [[nodiscard]] Job remove_running_job(std::uint64_t id, double seconds);
  void check_tables(int rank, const Job& job, const solver::ResumeState& state);
  void assign_waiting_jobs();
  void send_job(Job job, int rank);
  void form_group();
  void run_shared_jobs(const std::stop_token& quit);
  [[nodiscard]] solver::JobResult solve_with_group(Job& job);

  Mailbox& mailbox_;
  ProblemSolver& solver_;
  std::function<void(const std::string&)> on_note_;
  Worker worker_;
  WorkerGroup group_;
  std::size_t threads_ = 0;
  std::stop_source halt_;  // It is set when the run has been interrupted, or has failed.
  std::stop_callback<std::function<void()>> on_interrupt_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Rank> ranks_;
  std::deque<Job> waiting_;
  std::map<std::uint64_t, RunningJob> running_;
  std::uint64_t next_id_ = 1;
  bool halt_sent_ = false;
  std::optional<std::uint64_t> recalled_id_;
  std::optional<Job> shared_job_;  // The job that the group searches.
  int group_threads_ = 0;
  // The digest of each heuristic's tables, and the rank that first reported it.
  std::map<std::string, std::pair<std::uint64_t, int>> digests_;
  std::jthread shared_job_thread_;
  std::jthread receiver_;
};

}  // namespace loyd::cluster
