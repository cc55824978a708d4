// Internal. The cores and the memory that the machine and its control groups allow this process.
// Each `root` is the folder in which /proc and /sys are found.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace loyd {

/// An amount that all the processes under one owner must share.
struct SharedLimit {
  std::uint64_t owner = 0;  ///< The inode of a control group, or 0 for the whole machine.
  std::uint64_t amount = 0;

  bool operator==(const SharedLimit&) const = default;
  friend void serialize(auto& archive, SharedLimit& it) { archive(it.owner, it.amount); }
};

/// CPU quotas are counted in thousandths of a core.
inline constexpr std::uint64_t kMillicoresPerCore = 1000;

/// The numbers of the cores in the process's affinity mask, which a cpuset narrows too.
[[nodiscard]] std::vector<int> allowed_cores();

/// The quota of each control group that the process is in, directly or through its ancestors.
[[nodiscard]] std::vector<SharedLimit> cpu_quotas(const std::filesystem::path& root = "/");

/// The threads that can use all of a quota. It is at least 1.
[[nodiscard]] int threads_for_quota(std::uint64_t millicores);

/// One thread for each allowed core, or fewer if a quota leaves less time than that.
[[nodiscard]] int default_thread_count(const std::filesystem::path& root = "/");

/// The bytes that are free on the machine, and in each control group that has a limit. Memory that
/// the kernel can reclaim without swapping counts as free.
[[nodiscard]] std::vector<SharedLimit> free_memory(const std::filesystem::path& root = "/");

/// The bytes that `ulimit -v` and `ulimit -d` leave, which is how batch systems often limit a job.
[[nodiscard]] std::uint64_t free_address_space(const std::filesystem::path& root = "/");

}  // namespace loyd
