#include "engine/base/machine_limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace loyd {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kNoMachineLimit = std::numeric_limits<std::uint64_t>::max();

/// The words of a small file under /proc or /sys. A file that is missing has none.
class KernelFile {
 public:
  explicit KernelFile(const fs::path& path) {
    std::ifstream in(path);
    for (std::string word; in >> word;) words_.push_back(std::move(word));
  }

  /// Empty for "max" and for -1, which both mean that there is no limit.
  [[nodiscard]] std::optional<std::uint64_t> number(std::size_t index = 0) const {
    std::uint64_t value = 0;
    if (index >= words_.size() || words_[index].starts_with('-')) return std::nullopt;
    return std::istringstream(words_[index]) >> value ? std::optional(value) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::uint64_t> number_after(std::string_view key) const {
    return number(std::ranges::find(words_, key) - words_.begin() + 1);
  }
  [[nodiscard]] std::uint64_t sum(std::initializer_list<std::string_view> keys) const {
    std::uint64_t total = 0;
    for (const std::string_view key : keys) total += number_after(key).value_or(0);
    return total;
  }

 private:
  std::vector<std::string> words_;
};

struct ControlGroup {
  fs::path folder;
  std::uint64_t inode = 0;
  bool is_version2 = false;
};

bool lists_controller(const std::string& list, const std::string& controller) {
  return (',' + list + ',').find(',' + controller + ',') != std::string::npos;
}

/// The mount table writes a space or a backslash in a path as an octal escape.
fs::path mount_path(std::string text) {
  for (std::size_t at = text.find('\\'); at < text.size() && at + 3 < text.size();
       at = text.find('\\', at + 1)) {
    const int code = ((text[at + 1] - '0') * 64) + ((text[at + 2] - '0') * 8) + text[at + 3] - '0';
    text.replace(at, 4, 1, static_cast<char>(code));
  }
  return text;
}

/// The groups that `controller` applies to the process: its own, and each visible ancestor.
std::vector<ControlGroup> control_groups(const fs::path& root, const std::string& controller) {
  // Each line is ID:CONTROLLERS:PATH. A controller belongs to version 2, whose line names none,
  // unless a hierarchy of version 1 has it.
  fs::path own;
  bool is_version2 = true;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string id, controllers, path; is_version2 && std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    is_version2 = !lists_controller(controllers, controller);
    if (!is_version2 || controllers.empty()) own = path;
  }

  std::vector<ControlGroup> groups;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const std::size_t type = line.find(is_version2 ? " - cgroup2 " : " - cgroup ");
    if (type == std::string::npos) continue;
    if (!is_version2 && !lists_controller(line.substr(line.rfind(' ') + 1), controller)) continue;
    std::string skipped;
    std::string top;
    std::string mount_point;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top >> mount_point;
    // A container may mount only its own part of the hierarchy, and still be told a path that is
    // outside that part or missing from it. The group at the mount point then has its limits.
    fs::path below = own.lexically_relative(mount_path(top));
    if (below == "." || (!below.empty() && *below.begin() == "..")) below.clear();
    for (;; below = below.parent_path()) {
      const fs::path folder = root / mount_path(mount_point).relative_path() / below;
      struct stat status{};
      if (stat(folder.c_str(), &status) == 0 &&
          std::ranges::count(groups, status.st_ino, &ControlGroup::inode) == 0) {
        groups.push_back({folder, status.st_ino, is_version2});
      }
      if (below.empty()) break;
    }
  }
  return groups;
}

std::uint64_t remainder_of(std::uint64_t total, std::uint64_t used) {
  return total - std::min(total, used);
}

/// A group is throttled above memory.high, and killed above memory.max. Only cached files and some
/// kernel objects can be reclaimed. Shared memory and tmpfs count as files in memory.stat, but they
/// are not on the lists of active and inactive files.
std::optional<std::uint64_t> free_in_version2_group(const fs::path& folder) {
  const std::uint64_t limit =
      std::min(KernelFile(folder / "memory.max").number().value_or(kNoMachineLimit),
               KernelFile(folder / "memory.high").number().value_or(kNoMachineLimit));
  if (limit == kNoMachineLimit) return std::nullopt;
  const KernelFile statistics(folder / "memory.stat");
  const std::uint64_t unreclaimable =
      remainder_of(KernelFile(folder / "memory.current").number().value_or(0),
                   statistics.sum({"active_file", "inactive_file", "slab_reclaimable"}));
  return remainder_of(limit, std::max(unreclaimable, statistics.sum({"anon", "shmem"})));
}

/// Version 1 does not say how much of its kernel memory is reclaimable, so only pages are counted.
/// Its hierarchical limit covers the ancestors that a container cannot see.
std::optional<std::uint64_t> free_in_version1_group(const fs::path& folder) {
  constexpr std::uint64_t kUnlimitedFrom = std::uint64_t{1} << 62;
  const KernelFile statistics(folder / "memory.stat");
  const std::uint64_t limit =
      std::min(KernelFile(folder / "memory.limit_in_bytes").number().value_or(kNoMachineLimit),
               statistics.number_after("hierarchical_memory_limit").value_or(kNoMachineLimit));
  if (limit >= kUnlimitedFrom) return std::nullopt;
  const std::uint64_t unreclaimable =
      statistics.sum({"total_active_anon", "total_inactive_anon", "total_unevictable"});
  return remainder_of(limit, std::max(unreclaimable, statistics.sum({"total_rss", "total_shmem"})));
}

}  // namespace

std::vector<int> allowed_cores() {
  // One cpu_set_t holds 1,024 cores, and Linux supports 8,192.
  std::array<cpu_set_t, 8> mask{};
  if (sched_getaffinity(getpid(), sizeof(mask), mask.data()) != 0) return {0};
  std::vector<int> cores;
  const int count = CPU_COUNT_S(sizeof(mask), mask.data());
  for (int core = 0; std::cmp_less(cores.size(), count); ++core) {
    if (CPU_ISSET_S(core, sizeof(mask), mask.data())) cores.push_back(core);
  }
  return cores;
}

std::vector<SharedLimit> cpu_quotas(const fs::path& root) {
  std::vector<SharedLimit> quotas;
  for (const ControlGroup& group : control_groups(root, "cpu")) {
    const KernelFile file(group.folder / (group.is_version2 ? "cpu.max" : "cpu.cfs_quota_us"));
    const std::optional<std::uint64_t> quota = file.number();
    if (!quota) continue;
    const std::optional<std::uint64_t> period =
        group.is_version2 ? file.number(1)
                          : KernelFile(group.folder / "cpu.cfs_period_us").number();
    if (period && *period > 0)
      quotas.push_back({group.inode, *quota * kMillicoresPerCore / *period});
  }
  return quotas;
}

int threads_for_quota(std::uint64_t millicores) {
  const std::uint64_t threads = (millicores + kMillicoresPerCore - 1) / kMillicoresPerCore;
  return static_cast<int>(std::clamp<std::uint64_t>(threads, 1, std::numeric_limits<int>::max()));
}

int default_thread_count(const fs::path& root) {
  auto threads = static_cast<int>(allowed_cores().size());
  for (const SharedLimit& quota : cpu_quotas(root)) {
    threads = std::min(threads, threads_for_quota(quota.amount));
  }
  return threads;
}

std::vector<SharedLimit> free_memory(const fs::path& root) {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const auto free_kib = KernelFile(root / "proc/meminfo").number_after("MemAvailable:");
  std::vector<SharedLimit> limits{{0, free_kib ? *free_kib * 1024 : installed}};
  for (const ControlGroup& group : control_groups(root, "memory")) {
    const std::optional<std::uint64_t> bytes = group.is_version2
                                                   ? free_in_version2_group(group.folder)
                                                   : free_in_version1_group(group.folder);
    if (bytes) limits.push_back({group.inode, *bytes});
  }
  return limits;
}

std::uint64_t free_address_space(const fs::path& root) {
  std::uint64_t bytes = kNoMachineLimit;
  for (const auto& [resource, key] : {std::pair(RLIMIT_AS, "VmSize:"), {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t used = 1024 * KernelFile(root / "proc/self/status").sum({key});
    bytes = std::min(bytes, remainder_of(limit.rlim_cur, used));
  }
  return bytes;
}

}  // namespace loyd
