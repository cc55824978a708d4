// Internal. Long lists of integers, in little room on a page.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace loyd::html {

/// Holds each number's difference from the last, with the sign in its low bit, five bits a
/// character from the low end: '?' + 0 to 31 for the last five, and 32 more for the others.
/// Neighbours take a byte or two each. `unpack` in map.js reads it.
class PackedNumbers {
 public:
  void add(std::int64_t number) {
    const std::int64_t change = number - std::exchange(last_, number);
    std::int64_t code = change < 0 ? (-2 * change) - 1 : 2 * change;
    for (; code >= 32; code /= 32) text_ += static_cast<char>('?' + 32 + (code % 32));
    text_ += static_cast<char>('?' + code);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::int64_t last_ = 0;
};

}  // namespace loyd::html
