// A pool whose only thread is the caller's. Browsers give more threads only to a page whose server
// sends special headers. This file defines only the members that the module calls.
#include "engine/base/parallel/thread_pool.hpp"

namespace loyd {

struct ThreadPool::Threads {};

ThreadPool::ThreadPool(int /*threads*/) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const { return 1; }

void ThreadPool::run(const std::function<void()>& worker) { worker(); }

void ThreadPool::enqueue(std::function<void()> job) { job(); }

void ThreadPool::isolate(const std::function<void()>& job) { job(); }

}  // namespace loyd
