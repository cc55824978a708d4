// Internal. What Linux says of the processor, and of this process's memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <thread>

namespace loyd::profile {

[[nodiscard]] std::string processor_name();

/// Makes the present resident size the peak. Returns false if the kernel does not allow that.
bool forget_peak_memory();
/// The most bytes that have been resident at once.
[[nodiscard]] std::optional<std::uint64_t> peak_memory();

/// Looks now and then, ever more seldom, at how much of the resident memory is on huge pages. A
/// search that stores nodes frees them before it returns, so one look afterwards would miss them.
class HugePageMonitor {
 public:
  HugePageMonitor();

  /// Takes a last look, and gives the share at the look that found the most memory resident.
  std::optional<double> finish();

 private:
  void look();

  std::uint64_t most_resident_ = 0;
  std::optional<double> share_;
  std::jthread watcher_;
};

}  // namespace loyd::profile
