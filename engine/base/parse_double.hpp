// Internal. Reads a real number, in any locale.
#pragma once

#include <optional>
#include <string_view>

namespace loyd {

/// None unless all of `text` is one decimal number within the range of a double, as std::from_chars
/// reads it. Emscripten's standard library lacks that overload.
[[nodiscard]] std::optional<double> parse_double(std::string_view text);

}  // namespace loyd
