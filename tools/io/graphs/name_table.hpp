// Internal. Names in any script, numbered in the order in which they were first met.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/control.hpp"

namespace loyd::io {

/// Returns the form in which names are compared: composed (NFC), without invisible marks, and with
/// one space for each run of white space inside. The view is of `text` or of `scratch`. Returns
/// nothing for text that cannot be a name, and `why_not_a_name` then gives the reason.
[[nodiscard]] std::optional<std::string_view> normalize_name(std::string_view text,
                                                             std::string& scratch);
[[nodiscard]] std::string_view why_not_a_name(std::string_view text);

/// A hash table of normalized names. Each name takes its own length plus 24 to 40 bytes.
class NameTable {
 public:
  /// Returns the number of `name`, which is added if it is new.
  std::uint32_t add(std::string_view name);
  /// Prefetches the memory that adding `batch` will read, so that the cache misses overlap.
  void prefetch(std::span<const std::string> batch) const;
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

  [[nodiscard]] std::string_view operator[](std::uint32_t number) const {
    return std::string_view(bytes_).substr(starts_[number], starts_[number + 1] - starts_[number]);
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const;

  /// Returns the name with the least edit distance from `name`, ignoring case and accents. The
  /// table must not be empty.
  [[nodiscard]] std::string_view nearest(std::string_view name) const;
  /// Finds two names that differ only in case, accents, width, punctuation or a final ".0".
  [[nodiscard]] std::optional<std::pair<std::string_view, std::string_view>> find_similar_pair(
      const Limits& limits = {}) const;

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = kFree;
  };

  [[nodiscard]] std::size_t locate(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::string bytes_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace loyd::io
