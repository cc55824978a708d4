#include "engine/base/parse_double.hpp"

#include <charconv>

namespace loyd {

std::optional<double> parse_double(std::string_view text) {
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace loyd
