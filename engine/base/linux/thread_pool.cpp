#include "engine/base/parallel/thread_pool.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <ctime>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/machine_limits.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/ordered_jobs.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd {
namespace {

/// The pool in whose `isolate` this thread is.
thread_local const ThreadPool* isolating_pool = nullptr;

/// oneTBB starts its threads when it first needs them, and aborts or hangs if it cannot.
void require_threads(int count) {
  std::mutex gate;
  std::vector<std::jthread> trial;
  const std::scoped_lock closed(gate);
  try {
    for (int i = 0; i < count; ++i) trial.emplace_back([&] { const std::scoped_lock open(gate); });
  } catch (const std::system_error&) {
    throw Error(Fault::limit,
                "the system has no room for " + std::to_string(count) +
                    " more threads; give fewer --threads, or allow the process more memory");
  }
}

/// Each thread has a stack and a heap of its own. Under a low memory limit, the default is fewer
/// threads, so that they leave most of the memory to the work.
int threads_within_memory(int requested) {
  constexpr std::size_t kBytesPerThread = std::size_t{384} << 10;
  constexpr std::size_t kShareDivisor = 4;
  const std::size_t usable = process_memory::usable();
  const std::size_t fitting = usable / kBytesPerThread;
  if (requested <= 0) {
    return static_cast<int>(
        std::clamp<std::size_t>(fitting / kShareDivisor, 1, default_thread_count()));
  }
  if (std::cmp_less_equal(requested, fitting)) return requested;
  throw Error(Fault::limit, std::to_string(requested) + " threads need " +
                                format_bytes(requested * kBytesPerThread) +
                                " of memory, and the limit leaves " + format_bytes(usable) +
                                "; give fewer --threads, or raise --memory-limit");
}

/// oneTBB reserves one core for the calling thread, which `enqueue` does not use. Of several thread
/// limits it obeys the lowest and prints a warning, so all pools share one limit that only rises.
void allow_workers(int count) {
  static std::mutex mutex;
  static std::optional<tbb::global_control> allowance;
  static int allowed = 0;
  const std::scoped_lock lock(mutex);
  if (count <= allowed) return;
  require_threads(count - allowed);
  allowed = count;
  if (count < tbb::info::default_concurrency()) return;
  allowance.emplace(tbb::global_control::max_allowed_parallelism, count + 1);
}

using BusyNanoseconds = std::optional<std::atomic<std::int64_t>>;  // None while switched off.

/// Counts this thread as working or as waiting until the end of the scope.
class ActivityScope {
 public:
  ActivityScope(BusyNanoseconds& busy, bool working) : busy_(busy) {
    if (busy_) before_ = set_working(working);
  }
  ~ActivityScope() {
    if (busy_) set_working(before_);
  }
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;

 private:
  bool set_working(bool working) {
    thread_local bool is_working = false;
    if (working != is_working) {
      timespec used{};
      clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
      const std::int64_t now = (used.tv_sec * std::int64_t{1'000'000'000}) + used.tv_nsec;
      *busy_ += working ? -now : now;
    }
    return std::exchange(is_working, working);
  }

  BusyNanoseconds& busy_;
  bool before_ = false;
};

/// One call of Executor::run. Each thread that joins spawns tasks for two more threads, so the cost
/// of a short run does not grow with the size of the pool.
struct ParallelRegion {
  const std::function<void()>& worker;
  int size;
  BusyNanoseconds& busy;
  tbb::task_group group;
  std::atomic<bool> finished = false;

  void join(int member) {
    if (finished) return;
    for (int next = (2 * member) + 1; next <= (2 * member) + 2 && next < size; ++next) {
      group.run([this, next] { join(next); });
    }
    const ActivityScope working(busy, true);
    worker();
    finished = true;
  }
};

}  // namespace

struct ThreadPool::Threads {
  int count;
  tbb::task_arena arena;
  BusyNanoseconds busy;

  explicit Threads(int threads) : count(threads), arena(threads, 0) { allow_workers(threads); }
};

ThreadPool::ThreadPool(int threads)
    : threads_(std::make_unique<Threads>(threads_within_memory(threads))) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const { return threads_->count; }

void ThreadPool::run(const std::function<void()>& worker) {
  if (size() == 1) {
    const ActivityScope working(threads_->busy, true);
    worker();
    return;
  }
  const auto run_region = [&] {
    const ActivityScope waiting(threads_->busy, false);
    ParallelRegion region{.worker = worker, .size = size(), .busy = threads_->busy, .group = {}};
    region.group.run_and_wait([&] { region.join(0); });
  };
  // Entering the arena again would end the caller's isolation. While the caller waited for its
  // workers it could then start another job, which may wait for the table that the caller builds.
  if (isolating_pool == this) {
    run_region();
  } else {
    isolate(run_region);
  }
}

void ThreadPool::enqueue(std::function<void()> job) {
  // The caller may already be counting on the job to run.
  const process_memory::NoRefusal launching;
  threads_->arena.enqueue(std::move(job));
}

void ThreadPool::run_copies(int count, const std::function<void()>& job) {
  OrderedJobs jobs(std::bind_front(&ThreadPool::enqueue, this), count);
  for (int i = 0; i < count; ++i) {
    jobs.submit([&]() -> OrderedJobs::Delivery {
      job();
      return [] {};
    });
  }
  jobs.finish();
}

void ThreadPool::isolate(const std::function<void()>& job) {
  threads_->arena.execute([&] {
    struct PoolScope {
      const ThreadPool* outer;
      ~PoolScope() { isolating_pool = outer; }
    } const mark{std::exchange(isolating_pool, this)};
    const ActivityScope working(threads_->busy, true);
    tbb::this_task_arena::isolate(job);
  });
}

void ThreadPool::time_work() { threads_->busy.emplace(0); }

double ThreadPool::busy_seconds() const {
  return threads_->busy ? static_cast<double>(threads_->busy->load()) / 1e9 : 0;
}

}  // namespace loyd
