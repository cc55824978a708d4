// Internal. Measures the machine: its processor, the cost of a read, and the memory in use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>

#include "engine/base/control.hpp"

namespace loyd::profile {

[[nodiscard]] std::string processor_name();

/// In nanoseconds a read, on one thread.
struct ReadCost {
  double dependent = 0;   ///< The next address depends on the value read.
  double prefetched = 0;  ///< Addresses are known well ahead, and prefetched.
};

/// Reads at random from a block of `bytes`, on huge pages where the system gives them, as tables
/// are. Each figure is a median. Throws Fault::limit if the block cannot be had, and
/// Fault::stopped.
[[nodiscard]] ReadCost measure_read_cost(std::size_t bytes, const Limits& limits);

/// Makes the present resident size the peak. Returns false if the kernel does not allow that.
bool reset_peak_memory();
/// The most bytes that have been resident at once.
[[nodiscard]] std::optional<std::uint64_t> peak_memory();

/// Samples the share of resident memory that is on huge pages, at growing intervals. A search that
/// stores nodes frees them before it returns, so a single sample at the end would miss them.
class HugePageMonitor {
 public:
  HugePageMonitor();

  /// Takes a last sample, and returns the share in the sample with the most memory resident.
  std::optional<double> finish();

 private:
  void sample();

  std::uint64_t most_resident_ = 0;
  std::optional<double> share_;
  std::jthread sampler_;
};

}  // namespace loyd::profile
