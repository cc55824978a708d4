#include "engine/base/utf8.hpp"

#include <cwchar>
#include <locale>
#include <string>

#include "engine/base/error.hpp"

namespace loyd {

std::string_view as_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Error(Fault::input, "it is UTF-16, not UTF-8 text; save it as UTF-8");
  }
  if (bytes.find('\0') != std::string_view::npos) {
    throw Error(Fault::input,
                "it holds a zero byte, so it is not plain text; unpack it, or save it as UTF-8");
  }
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

bool is_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  const std::u8string bytes(text.begin(), text.end());
  std::mbstate_t state{};
  const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  return utf8.length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size()) ==
         std::ssize(bytes);
}

}  // namespace loyd
