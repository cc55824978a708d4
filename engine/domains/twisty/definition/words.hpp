// Internal. The words of definitions, scramble files and move sequences, and errors about them.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"

namespace loyd::twisty {

using Words = std::vector<std::string_view>;

/// Splits at white space, which includes the spaces of typography and the byte-order mark. A word
/// that starts with `#` or `//` starts a comment, which ends with its line.
[[nodiscard]] Words words_of(std::string_view text);

/// Removes the first line from `text` and returns it. LF, CRLF and CR each end a line.
[[nodiscard]] std::string_view take_line(std::string_view& text);

/// Removes a final `End`, and returns whether there was one.
[[nodiscard]] bool take_end(Words& words);

/// The part of `line` from the second of its words to its end, as a name that is safe to print.
[[nodiscard]] std::string title_of(std::string_view line, const Words& words);

/// Returns nothing unless the word is all digits and its value is at most `most`.
[[nodiscard]] std::optional<int> number_of(std::string_view word, int most);

/// Writes control characters, and the bytes of a text that is not UTF-8, as in `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// The start of a user's text, in quotation marks, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// An error whose cause is on another line than the one being read.
struct LineError : Error {
  LineError(std::size_t number, const std::string& cause)
      : Error(Fault::input, cause), line(number) {}

  std::size_t line;
};

[[nodiscard]] inline std::size_t line_of(const Error& error, std::size_t current_line) {
  const auto* placed = dynamic_cast<const LineError*>(&error);
  return placed != nullptr ? placed->line : current_line;
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw Error(Fault::input, fmt::format(cause, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuse_at(std::size_t line, fmt::format_string<Args...> cause, Args&&... args) {
  throw LineError(line, fmt::format(cause, std::forward<Args>(args)...));
}

}  // namespace loyd::twisty
