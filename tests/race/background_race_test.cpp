#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <latch>
#include <thread>
#include <tuple>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/background_jobs.hpp"
#include "engine/base/parallel/chunks.hpp"

namespace loyd::test {
namespace {

BackgroundJob::Value work_until_cancelled(const Control& control) {
  for (;;) {
    throw_if_reached(control.limits);
    std::this_thread::yield();
  }
}

TEST(BackgroundJobs, AJobOutlivesTheCallerWhoRanOutOfTime) {
  std::latch may_finish(1);
  BackgroundJobs jobs(3, {});
  const auto job = jobs.start(
      [&](const Control& control) {
        may_finish.wait();
        std::atomic<int> sum = 0;
        for_each_index(control, 101, [&](std::size_t i) { sum += static_cast<int>(i); });
        return std::make_shared<const int>(sum);
      },
      /*awaited=*/true);
  Control hasty;
  hasty.limits.deadline = deadline_in(0.001);
  EXPECT_FALSE(jobs.wait(*job, hasty, /*started_as_awaited=*/true));
  may_finish.count_down();
  ASSERT_TRUE(jobs.wait(*job, {}));
  EXPECT_EQ(*std::static_pointer_cast<const int>(job->value()), 5050);
}

TEST(BackgroundJobs, NotesAndUnawaitedFailuresReachTheSinkOnACallersThread) {
  std::vector<std::string> notes;
  BackgroundJobs jobs(1, [&, caller = std::this_thread::get_id()](const std::string& note) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    notes.push_back(note);
  });
  const auto job = jobs.start(
      [&](const Control&) -> BackgroundJob::Value {
        jobs.note("begun");
        throw Error(Fault::newer, "failed");
      },
      /*awaited=*/false);
  while (!job->has_ended()) std::this_thread::yield();
  EXPECT_THAT(notes, testing::IsEmpty());
  jobs.deliver_notes();
  EXPECT_THAT(notes, testing::ElementsAre("begun", "failed"));
  EXPECT_THROW(std::ignore = job->value(), Error);
}

TEST(BackgroundJobs, TheDestructorCancelsOnlyItsOwnJobs) {
  BackgroundJobs others(1, {});
  const auto other = others.start(work_until_cancelled, /*awaited=*/false);
  const auto own = BackgroundJobs(1, {}).start(work_until_cancelled, /*awaited=*/false);
  ASSERT_TRUE(own->has_ended());
  EXPECT_EQ(own->value(), nullptr);
  EXPECT_FALSE(other->has_ended());
}

TEST(BackgroundJobs, AChildProcessInheritsNoRunningJob) {
  BackgroundJobs jobs(1, {});
  const auto job = jobs.start(work_until_cancelled, /*awaited=*/false);
  const pid_t child = fork();
  if (child == 0) _exit(job->has_ended() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace loyd::test
