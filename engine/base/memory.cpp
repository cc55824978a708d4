#include "engine/base/memory.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/base/error.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

/// The number after the word `key`, or the file's first number when the key is empty.
std::optional<std::uint64_t> number_in(const fs::path& file, std::string_view key = {}) {
  std::ifstream in(file);
  for (std::string word; !key.empty() && in >> word && word != key;) {
  }
  std::uint64_t number = 0;
  return in >> number ? std::optional(number) : std::nullopt;
}

/// The least free memory in the process's control group and its ancestors, under version 1 or 2.
/// Cached files count as free, because the kernel can reclaim their memory.
std::uint64_t available_in_container(const fs::path& root) {
  std::uint64_t available = std::numeric_limits<std::uint64_t>::max();
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const fs::path top = root / (unified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    for (fs::path group = line.substr(line.find('/') + 1);; group = group.parent_path()) {
      const fs::path folder = top / group;
      if (const auto limit =
              number_in(folder / (unified ? "memory.max" : "memory.limit_in_bytes"))) {
        const auto used = number_in(folder / "memory.stat", unified ? "anon" : "total_rss");
        available = std::min(available, *limit - std::min(*limit, used.value_or(0)));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return available;
}

/// What `ulimit -v` and `ulimit -d` leave, which is how batch systems often limit a job.
std::uint64_t available_to_process(const fs::path& root) {
  std::uint64_t available = std::numeric_limits<std::uint64_t>::max();
  for (const auto& [resource, key] : {std::pair(RLIMIT_AS, "VmSize:"), {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t used = 1024 * number_in(root / "proc/self/status", key).value_or(0);
    available = std::min<std::uint64_t>(
        available, limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, used));
  }
  return available;
}

}  // namespace

std::size_t default_memory_limit(const fs::path& root) {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const auto free_kib = number_in(root / "proc/meminfo", "MemAvailable:");
  return std::min({free_kib ? *free_kib * 1024 : installed, available_in_container(root),
                   available_to_process(root)}) /
         10 * 8;
}

std::size_t parse_bytes(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  std::string unit;
  for (const unsigned char letter : std::string_view(end)) {
    if (letter != ' ') unit += static_cast<char>(std::tolower(letter));
  }
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
  const std::string rest = unit.substr(power > 0 ? 1 : 0);
  const double bytes = number * std::pow(1024, power);
  if ((rest.empty() || rest == "b" || rest == "ib") && bytes >= 1 && bytes < 1e19) {
    return static_cast<std::size_t>(bytes);
  }
  throw Error(Fault::input,
              fmt::format("--memory-limit: '{}' is not a size such as 512M or 2G", text));
}

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  double size = static_cast<double>(bytes) / 1000;
  std::string_view prefixes = "kMGTPE";
  while (size >= 999.5) {
    size /= 1000;
    prefixes.remove_prefix(1);
  }
  return fmt::format("{:.{}f} {}B", size, size < 9.95 ? 1 : 0, prefixes.front());
}

}  // namespace loyd
