// Internal. A parallel loop on a crew.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"

namespace loyd {

/// Calls `body(begin, end)` for the chunks of [0, count), in no fixed order. Throws
/// Fault::stopped if the deadline passes or the caller cancels first.
template <class Body>
void for_each_chunk(const Control& control, std::size_t count, std::size_t chunk, Body body) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stopped = false;
  control.crew->run([&] {
    for (std::size_t begin = 0; (begin = next.fetch_add(chunk)) < count;) {
      if (control.limits.reached()) {
        stopped = true;
        return;
      }
      body(begin, std::min(begin + chunk, count));
    }
  });
  if (stopped) throw Error(Fault::stopped, "stopped before the work was finished");
}

/// The same, for items that are each worth a thread's while.
template <class Body>
void for_each_index(const Control& control, std::size_t count, Body body) {
  for_each_chunk(control, count, 1, [&](std::size_t index, std::size_t /*end*/) { body(index); });
}

}  // namespace loyd
