// Internal. Work that goes on after the caller who began it has run out of time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/control.hpp"

namespace loyd {

/// One piece of work on a thread of its own. Threads may share a job.
class BackgroundJob {
 public:
  using Value = std::shared_ptr<const void>;
  /// The work must own everything that it refers to, except what outlives the BackgroundJobs.
  using Work = std::function<Value(const Control&)>;

  explicit BackgroundJob(int threads) : crew_(threads) {}

  /// The token is set once the work has returned or thrown.
  [[nodiscard]] std::stop_token ended() const { return ended_.get_token(); }
  [[nodiscard]] bool has_ended() const { return ended_.stop_requested(); }
  void cancel() { cancelled_.request_stop(); }

  /// What the work returned, or null if it was cancelled. Rethrows any other exception of the
  /// work. The job must have ended.
  [[nodiscard]] Value value() const;

 private:
  friend class BackgroundJobs;

  /// The threads are not those of a ThreadPool, which must stay free for the callers' own work. A
  /// job uses one thread, and all of them only while a caller has nothing to do but wait.
  class Crew final : public Executor {
   public:
    explicit Crew(int threads) : threads_(threads) {}
    [[nodiscard]] int size() const override { return waiters > 0 ? threads_ : 1; }
    void run(const std::function<void()>& worker) override;

    std::atomic<int> waiters = 0;

   private:
    int threads_;
  };

  Work work_;
  Crew crew_;
  std::stop_source cancelled_;
  std::stop_source ended_;
  Value value_;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Progress> progress_;  // The latest report that no waiter has passed on.
};

/// Starts jobs, and waits for them within a caller's limits. The wait ends on time whatever the job
/// is doing, even in a system call.
///
/// Jobs are cancelled and joined by the destructor, when the process exits, and before it forks.
/// A child therefore inherits no held mutex and no locked file. Jobs never call a user's callback:
/// their notes and progress are passed on by the threads of callers.
///
/// WebAssembly has one thread, so there a job runs only inside `wait`, within the caller's limits.
class BackgroundJobs {
 public:
  using NoteSink = std::function<void(const std::string&)>;

  BackgroundJobs(int threads, NoteSink on_note);
  ~BackgroundJobs() { cancel_all(); }
  BackgroundJobs(const BackgroundJobs&) = delete;
  BackgroundJobs& operator=(const BackgroundJobs&) = delete;

  /// With `awaited`, the caller must call `wait` next, with the same value. A failure that nobody
  /// waits for becomes a note. Throws Fault::limit if the system has no thread for the job.
  [[nodiscard]] std::shared_ptr<BackgroundJob> start(BackgroundJob::Work work, bool awaited);
  /// Returns whether the job ended before the deadline passed or the caller cancelled.
  bool wait(BackgroundJob& job, const Control& control, bool started_as_awaited = false);
  /// The jobs that are at work.
  [[nodiscard]] int running() const { return running_; }
  /// Cancels the jobs, and waits for their threads.
  void cancel_all();

  /// Gives the note to the sink. On a job's thread, it keeps the note for `deliver_notes` instead.
  void note(const std::string& text);
  void deliver_notes();

 private:
  void run(BackgroundJob& job);
  [[nodiscard]] static bool is_job_thread();

  int threads_;
  NoteSink on_note_;
  std::mutex mutex_;
  std::vector<std::string> notes_;
  std::atomic<bool> has_notes_ = false;
  std::atomic<int> running_ = 0;
};

}  // namespace loyd
