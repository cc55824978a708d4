#include "engine/base/parallel/thread_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

namespace loyd::test {
namespace {

TEST(ThreadPool, AJobThatWaitsForItsWorkersStartsNoOtherJob) {
  using std::chrono::milliseconds;
  ThreadPool pool(2);
  std::latch finished(2);
  std::atomic<std::thread::id> waiting;
  std::atomic<bool> helped = false;
  std::atomic<bool> nested = false;
  pool.enqueue([&] {
    pool.isolate([&] {
      waiting = std::this_thread::get_id();
      pool.run([&] {
        if (std::this_thread::get_id() == waiting) {
          while (!helped) std::this_thread::yield();
          return;
        }
        // The calling thread now only waits, while another job is ready to start.
        pool.enqueue([&] {
          nested = std::this_thread::get_id() == waiting;
          finished.count_down();
        });
        helped = true;
        std::this_thread::sleep_for(milliseconds(50));
      });
      waiting = std::thread::id();
    });
    finished.count_down();
  });
  finished.wait();
  EXPECT_FALSE(nested);
}

}  // namespace
}  // namespace loyd::test
