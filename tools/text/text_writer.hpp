// Internal. Writes a text that is too long to hold in memory.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

namespace loyd::text {

/// Collects the pieces of a text, and passes them on in blocks. A block never ends inside a piece.
class TextWriter {
 public:
  explicit TextWriter(std::function<void(std::string_view)> on_block)
      : on_block_(std::move(on_block)) {}

  void write(std::string_view piece) {
    block_.append(piece);
    if (block_.size() >= kBlockBytes) flush();
  }
  void write_number(std::size_t number) {
    const fmt::format_int digits(number);
    write({digits.data(), digits.size()});
  }

  /// Call this after the last piece.
  void flush() {
    on_block_({block_.data(), block_.size()});
    block_.clear();
  }

 private:
  static constexpr std::size_t kBlockBytes = 1 << 16;

  std::function<void(std::string_view)> on_block_;
  fmt::memory_buffer block_;
};

}  // namespace loyd::text
