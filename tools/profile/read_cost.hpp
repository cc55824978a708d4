// Internal. Measures what a random read of memory costs on this machine.
#pragma once

#include <cstddef>

#include "engine/base/control.hpp"

namespace loyd::profile {

/// In nanoseconds a read, on one thread.
struct ReadCost {
  double dependent = 0;   ///< The next address depends on the value read.
  double prefetched = 0;  ///< Addresses are known well ahead, and prefetched.
};

/// Reads at random from a block of `bytes`, on huge pages where the system gives them, as tables
/// are. Each figure is a median. Throws Fault::limit if the block cannot be had, and
/// Fault::stopped.
[[nodiscard]] ReadCost measure_read_cost(std::size_t bytes, const Limits& limits);

}  // namespace loyd::profile
