// Internal. Keeps users' text from acting on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace loyd::text {

/// Writes each control character but the line feed and the tab as JSON does, as in `\u001b`, so a
/// line of JSON keeps its meaning. A byte that is not part of UTF-8 text is written as in `\x9b`.
[[nodiscard]] std::string escape_controls(std::string_view text);

/// Whether the text is plain ASCII that `escape_controls` would return unchanged.
[[nodiscard]] bool is_printable_ascii(std::string_view text);

}  // namespace loyd::text
