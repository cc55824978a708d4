// Runs each background job on the thread that waits for it. A job that is stopped keeps the tables
// that it has finished, because they are in the cache. A job that nobody waits for does not run.
#include "engine/base/parallel/background_jobs.hpp"

#include <utility>

#include "engine/base/limit_checker.hpp"

namespace loyd {

void BackgroundJob::Crew::run(const std::function<void()>& worker) { worker(); }

std::shared_ptr<BackgroundJob> BackgroundJobs::start(BackgroundJob::Work work, bool /*awaited*/) {
  auto job = std::make_shared<BackgroundJob>(threads_);
  job->work_ = std::move(work);
  return job;
}

bool BackgroundJobs::wait(BackgroundJob& job, const Control& control, bool /*started_as_awaited*/) {
  if (job.has_ended() || control.limits.reached()) return job.has_ended();
  Control own;
  own.limits.deadline = control.limits.deadline;
  own.limits.stop = control.limits.stop;
  own.on_progress = control.on_progress;
  if (until_stopped([&] { job.value_ = job.work_(own); })) job.ended_.request_stop();
  return job.has_ended();
}

void BackgroundJobs::cancel_all() {}

bool BackgroundJobs::is_job_thread() { return false; }

}  // namespace loyd
