// Internal. The lines of a text file, with errors that say where.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parse_double.hpp"

namespace loyd::text {

/// Throws Fault::input with a formatted cause. The caller that knows the line adds it.
template <class... Args>
[[noreturn]] void refuse_input(fmt::format_string<Args...> cause, Args&&... args) {
  throw Error(Fault::input, fmt::format(cause, std::forward<Args>(args)...));
}

/// A Fault::input of the form "FILE, line 3: CAUSE". Line 0 stands for the whole file.
class LineError : public Error {
 public:
  LineError(std::string_view file, std::uint64_t line, std::string_view cause);

  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] const char* cause() const { return what() + place_length_; }

 private:
  std::uint64_t line_;
  std::size_t place_length_;
};

/// Cuts an input into lines of text, in constant memory. A line ends with LF, CR LF or CR.
class TextFile {
 public:
  static constexpr std::size_t kMaxLine = std::size_t{1} << 20;

  /// "-" is standard input. Reading throws Fault::stopped once `limits` are reached. A file of one
  /// block takes no time worth counting, so only a cancellation stops it.
  explicit TextFile(const std::string& path, Limits limits = {});
  /// If `streamed` is set, the writer may wait for an answer to each line. A line that is not text
  /// then costs only that line, whereas it ends the reading of a file.
  TextFile(std::istream& in, std::string name, bool streamed);
  TextFile(const TextFile&) = delete;
  TextFile& operator=(const TextFile&) = delete;

  /// Waits for one line, and no more. The view lasts until the next call. Throws LineError for a
  /// line that is too long or is not text, and can be called again after that.
  std::optional<std::string_view> next();
  /// Makes `next` give this line again. The line that was put back last comes first.
  void put_back(std::uint64_t line, std::string_view text) { put_back_.emplace_back(line, text); }
  /// Gives the first lines that are neither blank nor begin with #, trimmed, by which to tell the
  /// format. Call it before `next`.
  [[nodiscard]] std::vector<std::string_view> head();

  /// `extension` is in lower case, and the name's may be in either.
  [[nodiscard]] bool has_extension(std::string_view extension) const;
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] bool streamed() const { return streamed_; }
  /// The number of the last line that `next` gave, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_ - (buffer_.size() - start_); }

  [[nodiscard]] LineError error(std::string_view cause) const { return error(line(), cause); }
  [[nodiscard]] LineError error(std::uint64_t line, std::string_view cause) const {
    return {name_, line, cause};
  }
  /// Reads a word of the current line as a whole number. The error calls it `what`.
  [[nodiscard]] std::size_t whole(std::string_view what, std::string_view word, std::size_t least,
                                  std::size_t most) const;
  /// Throws Fault::limit if `bytes`, for what the file holds, pass the memory limit.
  void need_memory(std::size_t bytes) const;

 private:
  bool fill_buffer();
  bool skip_byte(char byte);
  std::optional<std::string_view> next_raw_line();
  std::string_view decode(std::string_view bytes);

  std::ifstream opened_;
  std::streambuf& source_;
  std::string name_;
  Limits limits_;
  bool streamed_ = false;
  std::string buffer_;
  std::size_t start_ = 0;  // Where the next line starts in the buffer.
  std::uint64_t bytes_ = 0;
  std::uint64_t lines_read_ = 0;
  std::uint64_t line_ = 0;
  bool after_return_ = false;  // The last line ended with CR, so an LF may follow.
  bool in_long_line_ = false;  // The rest of a refused line has yet to be dropped.
  bool ended_ = false;
  std::vector<std::pair<std::uint64_t, std::string>> put_back_;
  std::string repeated_line_;  // Holds the text of a line that was put back, while it is in use.
};

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text, std::string_view drop = " \t");

/// Takes the next word off the front of `text`; empty when none is left.
std::string_view take_word(std::string_view& text);

/// Whether `word` is one of `words`, which are separated by spaces.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

inline constexpr std::string_view kDigitCharacters = "0123456789";
[[nodiscard]] inline bool has_digit(std::string_view text) {
  return text.find_first_of(kDigitCharacters) != std::string_view::npos;
}

/// In quotes, cut short, and safe for a terminal.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// None unless all of `text` is one number of this type.
template <class Number>
[[nodiscard]] std::optional<Number> to_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  if constexpr (std::is_floating_point_v<Number>) {
    return parse_double(text);
  } else {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
  }
}

/// Whole numbers up to this are exact as doubles, and no sum of them can overflow.
inline constexpr double kMaxMagnitude = 1e15;

}  // namespace loyd::text
