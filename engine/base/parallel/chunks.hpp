// Internal. Parallel loops on an executor.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <exception>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"

namespace loyd {

/// Calls `body(i)` for i = 0, `step`, 2 * `step` and so on below `count`, in no fixed order. After
/// an exception no further call starts, and the first exception is rethrown on the calling thread.
void parallel_for(Executor& executor, std::size_t count, std::size_t step, auto body) {
  assert(step > 0 || count == 0);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  executor.run([&] {
    try {
      for (std::size_t i = 0; (i = next.fetch_add(step)) < count;) body(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
      next = count;
    }
  });
  if (failure) std::rethrow_exception(failure);
}

/// Calls `body(begin, end)` for the chunks of [0, count), in no fixed order. Throws
/// Fault::stopped if the deadline passes or the caller cancels first.
void for_each_chunk(const Control& control, std::size_t count, std::size_t chunk, auto body) {
  parallel_for(*control.crew, count, chunk, [&](std::size_t begin) {
    if (control.limits.reached())
      throw Error(Fault::stopped, "stopped before the work was finished");
    body(begin, std::min(begin + chunk, count));
  });
}

/// Like `for_each_chunk`, for items that are each enough work for a thread.
void for_each_index(const Control& control, std::size_t count, auto body) {
  for_each_chunk(control, count, 1, [&](std::size_t index, std::size_t /*end*/) { body(index); });
}

}  // namespace loyd
