// Internal. Divides the cores and the memory of one machine among the ranks that run on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/base/machine_limits.hpp"

namespace loyd::cluster {

/// What one rank could use if it had the machine to itself.
struct RankLimits {
  std::vector<int> cores;
  std::vector<SharedLimit> cpu_quotas;
  std::vector<SharedLimit> free_memory;
  std::uint64_t free_address_space = UINT64_MAX;

  /// The limits of this process. `root` is the folder in which /proc and /sys are found.
  [[nodiscard]] static RankLimits of_this_process(const std::filesystem::path& root = "/");

  friend void serialize(auto& archive, RankLimits& it) {
    archive(it.cores, it.cpu_quotas, it.free_memory, it.free_address_space);
  }
};

struct MachineShare {
  int threads = 1;
  std::size_t memory = 0;  ///< The rank's part of the tightest limit on memory.
  int sharers = 1;         ///< How many ranks divide that limit.
};

/// The share of `ranks[own]`. A core or a limit is divided among just the ranks that it applies to,
/// so ranks may be bound or unbound, and in one control group or in several.
[[nodiscard]] MachineShare share_of_machine(std::span<const RankLimits> ranks, std::size_t own);

}  // namespace loyd::cluster
