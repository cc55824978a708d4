#include "tools/text/escape_controls.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <iterator>

namespace loyd::text {

bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(
      text, [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t'; });
}

std::string escape_controls(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &code);
    if (length < 1) {
      escaped += fmt::format("\\x{:02x}", bytes[0]);
    } else if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC && code != '\n' && code != '\t') {
      escaped += fmt::format("\\u{:04x}", code);
    } else {
      escaped += text.substr(0, length);
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return escaped;
}

}  // namespace loyd::text
