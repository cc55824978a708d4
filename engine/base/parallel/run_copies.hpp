// Internal. Several copies of one job, side by side in a pool.
#pragma once

#include <functional>
#include <utility>

#include "engine/base/parallel/ordered_jobs.hpp"
#include "engine/base/parallel/thread_pool.hpp"

namespace loyd {

/// Waits for them all, and rethrows the first exception. Unlike the workers of a crew, a thread
/// whose copy has ended goes on to join the crews of the others.
inline void run_copies(ThreadPool& pool, int count, const std::function<void()>& job) {
  OrderedJobs jobs([&](std::function<void()> one) { pool.enqueue(std::move(one)); }, count);
  for (int i = 0; i < count; ++i) {
    jobs.submit([&]() -> OrderedJobs::Delivery {
      job();
      return [] {};
    });
  }
  jobs.finish();
}

}  // namespace loyd
