#include "engine/base/parallel/background_jobs.hpp"

#include <cassert>
#include <utility>

namespace loyd {

BackgroundJob::Value BackgroundJob::value() const {
  assert(has_ended());
  if (failure_) std::rethrow_exception(failure_);
  return value_;
}

BackgroundJobs::BackgroundJobs(int threads, NoteSink on_note)
    : threads_(threads), on_note_(std::move(on_note)) {}

void BackgroundJobs::note(const std::string& text) {
  if (!on_note_) return;
  if (!is_job_thread()) return on_note_(text);
  const std::scoped_lock lock(mutex_);
  notes_.push_back(text);
  has_notes_ = true;
}

void BackgroundJobs::deliver_notes() {
  if (!has_notes_) return;
  std::unique_lock lock(mutex_);
  const std::vector<std::string> notes = std::exchange(notes_, {});
  has_notes_ = false;
  lock.unlock();
  for (const std::string& text : notes) on_note_(text);
}

}  // namespace loyd
