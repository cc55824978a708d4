// Internal. Splits a text at a separator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace loyd {

/// Empty pieces are kept, so there is always one more piece than there are separators.
[[nodiscard]] inline std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
    end = std::min(text.find(separator, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
  }
  return pieces;
}

}  // namespace loyd
