#include "tools/io/graphs/dimacs_lines.hpp"

#include <fmt/core.h>

namespace loyd::io {

std::string_view dimacs_problem_type(text::TextFile& file) {
  for (std::string_view line : file.head()) {
    const std::string_view kind = text::take_word(line);
    if (kind != "c") return kind == "p" ? text::take_word(line) : "";
  }
  return {};
}

std::optional<DimacsWords> next_dimacs_line(text::TextFile& file, std::string_view pattern,
                                            std::string_view ignored_prefix) {
  while (const auto line = file.next()) {
    std::string_view rest = text::trimmed(*line);
    if (rest.empty() || rest[0] == 'c' || rest[0] == '#') continue;
    if (!ignored_prefix.empty() && rest.starts_with(ignored_prefix)) continue;
    DimacsWords values;
    std::size_t count = 0;
    bool fits = true;
    for (std::string_view form = pattern; fits && !form.empty();) {
      const std::string_view wanted = text::take_word(form);
      const std::string_view word = text::take_word(rest);
      fits = wanted[0] <= 'Z' ? !(values[count++] = word).empty() : word == wanted;
    }
    if (fits && rest.empty()) return values;
    throw file.error(fmt::format("expected '{}', but found {}", pattern, text::in_quotes(*line)));
  }
  return std::nullopt;
}

DimacsWords read_problem_line(text::TextFile& file, std::string_view pattern) {
  if (const auto words = next_dimacs_line(file, pattern)) return *words;
  throw file.error(0, fmt::format("it has no line '{}'", pattern));
}

}  // namespace loyd::io
