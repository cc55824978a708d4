#include "tools/text/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <tuple>
#include <utility>

#include "engine/base/input_file.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/utf8.hpp"

namespace loyd::text {
namespace {

constexpr std::size_t kTextBlock = 1 << 16;

constexpr auto kEndsLine = [](char letter) { return letter == '\n' || letter == '\r'; };
constexpr auto kIsGap = [](char letter) { return letter == ' ' || letter == '\t'; };

}  // namespace

LineError::LineError(std::string_view file, std::uint64_t line, std::string_view cause)
    : Error(Fault::input, line == 0 ? fmt::format("{}: {}", file, cause)
                                    : fmt::format("{}, line {}: {}", file, line, cause)),
      line_(line),
      place_length_(std::string_view(what()).rfind(cause.substr(0, cause.find('\0')))) {}

TextFile::TextFile(const std::string& path, Limits limits)
    : opened_(path == "-" ? std::ifstream() : open_input(path)),
      source_(path == "-" ? *std::cin.rdbuf() : *opened_.rdbuf()),
      name_(path == "-" ? "standard input" : path),
      limits_(std::move(limits)) {}

TextFile::TextFile(std::istream& in, std::string name, bool streamed)
    : source_(*in.rdbuf()), name_(std::move(name)), streamed_(streamed) {}

/// Waits for one byte, and takes whatever has arrived with it. Returns false at the end.
bool TextFile::fill_buffer() {
  if (ended_) return false;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = buffer_.size();
  try {
    ended_ = source_.sgetc() == std::char_traits<char>::eof();
    const auto arrived =
        ended_ ? 0 : std::clamp<std::streamsize>(source_.in_avail(), 1, kTextBlock);
    buffer_.resize(kept + arrived);
    buffer_.resize(kept + source_.sgetn(buffer_.data() + kept, arrived));
  } catch (const std::ios::failure&) {
    throw Error(Fault::system, "cannot read " + name_);
  }
  bytes_ += buffer_.size() - kept;
  // An interrupt ends standard input, so the limits are checked at the end too.
  if (limits_.stop.stop_requested()) throw Error(Fault::stopped, "stopped while reading " + name_);
  if (bytes_ > kTextBlock && limits_.reached()) {
    throw Error(Fault::stopped,
                fmt::format("{} while reading {}", limit_reason(limits_, 0), name_));
  }
  return !ended_;
}

bool TextFile::skip_byte(char byte) {
  if ((start_ == buffer_.size() && !fill_buffer()) || buffer_[start_] != byte) return false;
  ++start_;
  return true;
}

/// A line that is too long comes back at once, longer than kMaxLine but not whole.
std::optional<std::string_view> TextFile::next_raw_line() {
  // Python's csv module ends lines with CR CR LF on Windows.
  if (std::exchange(after_return_, false) && !skip_byte('\n') && skip_byte('\r') &&
      !skip_byte('\n')) {
    after_return_ = true;
    return "";
  }
  std::size_t length = 0;
  bool terminated = false;
  do {
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    length = std::find_if(rest.begin() + length, rest.end(), kEndsLine) - rest.begin();
    terminated = length < rest.size();
  } while (!terminated && length <= kMaxLine && fill_buffer());
  if (!terminated && length == 0) return std::nullopt;
  const std::string_view bytes = std::string_view(buffer_).substr(start_, length);
  after_return_ = terminated && buffer_[start_ + length] == '\r';
  start_ += length + (terminated ? 1 : 0);
  in_long_line_ = !terminated && !ended_;
  return bytes;
}

std::string_view TextFile::decode(std::string_view bytes) {
  try {
    return as_text(bytes);
  } catch (const Error& fault) {
    if (!streamed_ || line_ == 1 || in_long_line_) {
      ended_ = true;
      start_ = buffer_.size();
    }
    throw error(fault.what());
  }
}

std::optional<std::string_view> TextFile::next() {
  if (!put_back_.empty()) {
    std::tie(line_, repeated_line_) = std::move(put_back_.back());
    put_back_.pop_back();
    return repeated_line_;
  }
  while (in_long_line_ && next_raw_line()) {
  }
  const std::optional<std::string_view> bytes = next_raw_line();
  if (!bytes) return std::nullopt;
  line_ = ++lines_read_;
  const std::string_view text = decode(*bytes);
  if (bytes->size() > kMaxLine) throw error("the line is longer than 1 MB");
  return text;
}

std::vector<std::string_view> TextFile::head() {
  constexpr std::size_t kMaxLines = 200;
  while (buffer_.size() - start_ < kTextBlock && fill_buffer()) {
  }
  std::vector<std::string_view> lines;
  std::string_view rest = std::string_view(buffer_).substr(start_);
  for (line_ = 1; !rest.empty() && lines.size() < kMaxLines;) {
    const std::size_t length = std::ranges::find_if(rest, kEndsLine) - rest.begin();
    const std::string_view line = trimmed(decode(rest.substr(0, length)));
    if (!line.empty() && line[0] != '#') lines.push_back(line);
    if (rest.substr(length).starts_with('\n')) ++line_;
    rest.remove_prefix(std::min(rest.size(), length + 1));
  }
  line_ = lines_read_;
  return lines;
}

bool TextFile::has_extension(std::string_view extension) const {
  return lower_case(name_).ends_with(extension);
}

std::size_t TextFile::whole(std::string_view what, std::string_view word, std::size_t least,
                            std::size_t most) const {
  const auto number = to_number<std::size_t>(word);
  if (number && *number >= least && *number <= most) return *number;
  throw error(fmt::format("the {} {} is not a whole number from {} to {}", what, in_quotes(word),
                          least, most));
}

void TextFile::need_memory(std::size_t bytes) const {
  if (bytes <= limits_.memory) return;
  // A reader that counts as it goes stops just past the limit, and knows no more than that.
  const std::string needed = format_bytes(bytes);
  const std::string left = format_bytes(limits_.memory);
  const std::string cause =
      needed == left
          ? fmt::format("needs more than the {} of memory that the limit leaves, by line {}", left,
                        line_)
          : fmt::format("needs at least {} of memory, and the limit leaves {}", needed, left);
  throw Error(Fault::limit, fmt::format("{} {}; raise --memory-limit", name_, cause));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view text, std::string_view drop) {
  const auto dropped = [&](char c) { return std::ranges::find(drop, c) != drop.end(); };
  while (!text.empty() && dropped(text.front())) text.remove_prefix(1);
  while (!text.empty() && dropped(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, std::ranges::find_if(text, kIsGap) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, '?');
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace loyd::text
