#include "engine/domains/twisty/definition/words.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "engine/base/utf8.hpp"

namespace loyd::twisty {
namespace {

constexpr std::string_view kAsciiSpaces = " \t\r\n\v\f";

/// The number of bytes in the space with which `text` starts, or 0.
std::size_t space_length(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) {
    return kAsciiSpaces.find(text[0]) != std::string_view::npos ? 1 : 0;
  }
  for (const std::string_view space :
       {"\u00A0", "\u2002", "\u2003", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

Words words_of(std::string_view text) {
  Words words;
  while (!text.empty()) {
    if (const std::size_t space = space_length(text); space != 0) {
      text.remove_prefix(space);
    } else if (text.starts_with('#') || text.starts_with("//")) {
      std::ignore = take_line(text);
    } else {
      std::size_t end = 1;
      while (end < text.size() && space_length(text.substr(end)) == 0) ++end;
      words.push_back(text.substr(0, end));
      text.remove_prefix(end);
    }
  }
  return words;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

bool take_end(Words& words) {
  if (words.empty() || words.back() != "End") return false;
  words.pop_back();
  return true;
}

std::string title_of(std::string_view line, const Words& words) {
  line.remove_prefix(words[0].data() + words[0].size() - line.data());
  while (!line.empty() && space_length(line) != 0) line.remove_prefix(space_length(line));
  std::string title(line.substr(0, line.find_last_not_of(kAsciiSpaces) + 1));
  std::ranges::replace(title, '\t', ' ');
  return printable(title);
}

std::optional<int> number_of(std::string_view word, int most) {
  unsigned value = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (failure != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return std::cmp_greater(value, most) ? std::nullopt : std::optional<int>(value);
}

std::string printable(std::string_view text) {
  const bool is_text = is_utf8(text);
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = byte < 0x80 ? byte >= ' ' && byte != 0x7F : is_text;
    result += is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
  }
  return result;
}

std::string excerpt(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 40);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace loyd::twisty
