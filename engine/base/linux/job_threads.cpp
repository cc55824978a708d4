// Runs each background job on a thread of its own.
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>
#include <list>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel/background_jobs.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd {
namespace {

thread_local bool on_background_thread = false;

/// The threads of all the jobs of the process.
struct JobThreads {
  struct Entry {
    const BackgroundJobs* owner;
    std::stop_source cancelled;
    std::stop_token ended;
    std::jthread thread;
  };

  std::mutex mutex;
  std::list<Entry> entries;

  /// It is never destroyed, because a solver with static storage may end after it.
  static JobThreads& instance() {
    static auto& threads = *new JobThreads;
    return threads;
  }

  /// The handler for `exit` is installed after oneTBB has started, so it runs before oneTBB ends.
  static void install_handlers() {
    static std::once_flag installed;
    std::call_once(installed, [] {
      const auto unlock = [] { instance().mutex.unlock(); };
      const auto lock_and_join = [] {
        instance().mutex.lock();
        join(instance().entries);
      };
      pthread_atfork(lock_and_join, unlock, unlock);
      std::atexit([] {
        const std::scoped_lock lock(instance().mutex);
        join(instance().entries);
      });
    });
  }

  static void join(std::list<Entry>& some) {
    for (Entry& entry : some) entry.cancelled.request_stop();
    some.clear();
  }
};

}  // namespace

void BackgroundJob::Crew::run(const std::function<void()>& worker) {
  const int count = size();
  // A future carries a helper's exception to this thread, and its destructor waits for the helper.
  std::vector<std::future<void>> helpers;
  helpers.reserve(count);
  try {
    for (int i = 1; i < count; ++i)
      helpers.push_back(std::async(std::launch::async, std::cref(worker)));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): one thread can do it all.
  }
  worker();
  for (std::future<void>& helper : helpers) helper.get();
}

std::shared_ptr<BackgroundJob> BackgroundJobs::start(BackgroundJob::Work work, bool awaited) {
  JobThreads::install_handlers();
  auto job = std::make_shared<BackgroundJob>(threads_);
  job->crew_.waiters = awaited ? 1 : 0;
  job->work_ = std::move(work);
  JobThreads& all = JobThreads::instance();
  const std::scoped_lock lock(all.mutex);
  all.entries.remove_if([](const auto& entry) { return entry.ended.stop_requested(); });
  try {
    // A failure after the thread has started would wait here for the whole job.
    const process_memory::NoRefusal starting;
    all.entries.push_back(
        {this, job->cancelled_, job->ended(), std::jthread([this, job] { run(*job); })});
  } catch (const std::system_error&) {
    throw Error(Fault::limit,
                "the system has no room for one more thread; allow the process more memory");
  }
  return job;
}

void BackgroundJobs::run(BackgroundJob& job) {
  const BackgroundJob::Work work = std::exchange(job.work_, {});
  on_background_thread = true;
  Control control;
  control.limits.stop = job.cancelled_.get_token();
  control.crew = &job.crew_;
  control.on_progress = [&job](const Progress& progress) {
    const std::scoped_lock lock(job.mutex_);
    job.progress_ = progress;
  };
  ++running_;
  try {
    job.value_ = work(control);
  } catch (const std::exception& error) {
    const process_memory::NoRefusal reporting;
    if (!job.cancelled_.stop_requested()) job.failure_ = std::current_exception();
    if (job.failure_ && job.crew_.waiters == 0) note(error.what());
  }
  --running_;
  {
    const std::scoped_lock lock(job.mutex_);
    job.ended_.request_stop();
  }
  job.changed_.notify_all();
}

bool BackgroundJobs::wait(BackgroundJob& job, const Control& control, bool started_as_awaited) {
  constexpr std::chrono::milliseconds kReportInterval{50};
  if (!started_as_awaited) ++job.crew_.waiters;
  const auto leave = [](BackgroundJob* left) { --left->crew_.waiters; };
  const std::unique_ptr<BackgroundJob, decltype(leave)> waiting(&job, leave);
  while (!job.has_ended() && !control.limits.reached()) {
    std::unique_lock lock(job.mutex_);
    job.changed_.wait_until(lock, control.limits.stop,
                            std::min(control.limits.deadline, Clock::now() + kReportInterval),
                            [&] { return job.has_ended(); });
    const std::optional<Progress> progress = std::exchange(job.progress_, std::nullopt);
    lock.unlock();
    deliver_notes();
    if (progress && control.on_progress) control.on_progress(*progress);
  }
  return job.has_ended();
}

void BackgroundJobs::cancel_all() {
  std::list<JobThreads::Entry> own;
  {
    JobThreads& all = JobThreads::instance();
    const std::scoped_lock lock(all.mutex);
    for (auto next = all.entries.begin(); next != all.entries.end();) {
      if (const auto entry = next++; entry->owner == this)
        own.splice(own.end(), all.entries, entry);
    }
  }
  JobThreads::join(own);
}

bool BackgroundJobs::is_job_thread() { return on_background_thread; }

}  // namespace loyd
