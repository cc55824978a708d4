#include "engine/base/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/base/machine_limits.hpp"

namespace loyd {

std::size_t safe_share_of(std::uint64_t free_bytes) { return free_bytes / 10 * 8; }

std::size_t default_memory_limit(const std::filesystem::path& root) {
  std::uint64_t bytes = free_address_space(root);
  for (const SharedLimit& limit : free_memory(root)) bytes = std::min(bytes, limit.amount);
  return safe_share_of(bytes);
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
