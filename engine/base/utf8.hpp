// Internal. Turns the bytes of an input into text. loyd reads UTF-8 and no other encoding.
#pragma once

#include <string_view>

namespace loyd {

/// Returns `bytes` without a byte-order mark. Throws Fault::input for UTF-16 and binary data.
///
/// Other bytes that are not UTF-8 pass, because they do no harm in a comment or an unused column.
/// A reader checks the text that it keeps with `is_utf8`.
[[nodiscard]] std::string_view as_text(std::string_view bytes);

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace loyd
