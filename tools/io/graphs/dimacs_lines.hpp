// Internal. The lines that all DIMACS formats are made of.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "tools/text/text_file.hpp"

namespace loyd::io {

using DimacsWords = std::array<std::string_view, 3>;

/// Returns the word after the p, such as "sp" or "edge", if the file begins with a problem line.
[[nodiscard]] std::string_view dimacs_problem_type(text::TextFile& file);

/// Reads the next line that is not a comment and does not begin with `ignored_prefix`. The line
/// must have the form of `pattern`, in which a word in capitals stands for any word. Returns those
/// words, or nothing at the end of the file.
[[nodiscard]] std::optional<DimacsWords> next_dimacs_line(text::TextFile& file,
                                                          std::string_view pattern,
                                                          std::string_view ignored_prefix = {});

/// Reads a line as `next_dimacs_line` does, but throws at the end of the file.
[[nodiscard]] DimacsWords read_problem_line(text::TextFile& file, std::string_view pattern);

}  // namespace loyd::io
