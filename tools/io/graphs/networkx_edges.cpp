#include "tools/io/graphs/networkx_edges.hpp"

#include <string_view>
#include <vector>

namespace loyd::io {
namespace {

/// Splits Python's text at each `separator` that is outside brackets and strings. In a name, as in
/// O'Hare, a quote outside brackets begins no string.
std::vector<std::string_view> split_python(std::string_view text, char separator,
                                           bool names = false) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote != 0) {
      if (letter == '\\') ++at;
      if (letter == quote) quote = 0;
    } else if ((letter == '\'' || letter == '"') && (depth > 0 || !names)) {
      quote = letter;
    } else if (letter == '(' || letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ')' || letter == ']' || letter == '}') {
      --depth;
    } else if (letter == separator && depth == 0) {
      parts.push_back(text::trimmed(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  parts.push_back(text::trimmed(text.substr(start)));
  std::erase(parts, "");
  return parts;
}

/// Removes the quotes of a string, and the type that NumPy 2 prints, as in "np.float64(2.5)".
std::string_view python_value(std::string_view text) {
  if (text.starts_with("np.") && text.ends_with(')')) {
    text.remove_suffix(1);
    text.remove_prefix(text.find('(') + 1);
  }
  const bool quoted = text.size() > 1 && (text[0] == '\'' || text[0] == '"');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

void append_cell(text::CsvRow& row, std::string_view cell) {
  row.bytes += cell;
  row.ends.push_back(row.bytes.size());
}

/// Returns false unless `line` is two names and a dictionary.
bool parse_networkx_edge(std::string_view line, text::CsvRow& header, text::CsvRow& row) {
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos || brace == 0 || !line.ends_with('}')) return false;
  const std::size_t last = line.find_last_not_of(' ', brace - 1);
  const char delimiter =
      std::string_view(",;|\t").find(line[last]) != std::string_view::npos ? line[last] : ' ';
  const std::vector<std::string_view> ends = split_python(line.substr(0, brace), delimiter, true);
  for (const std::string_view end : ends) {
    append_cell(header, "");
    append_cell(row, end);
  }
  for (const auto item : split_python(line.substr(brace + 1, line.size() - brace - 2), ',')) {
    const std::vector<std::string_view> key_and_value = split_python(item, ':');
    if (key_and_value.size() != 2) return false;
    append_cell(header, python_value(key_and_value[0]));
    append_cell(row, python_value(key_and_value[1]));
  }
  return ends.size() == 2;
}

}  // namespace

bool is_networkx_edge_list(text::TextFile& file) {
  const auto head = file.head();
  text::CsvRow header;
  text::CsvRow row;
  return !head.empty() && parse_networkx_edge(head[0], header, row);
}

bool read_networkx_edge(text::TextFile& file, text::CsvRow& header, text::CsvRow& row) {
  while (const auto line = file.next()) {
    const std::string_view text = text::trimmed(*line);
    if (text.empty() || text[0] == '#') continue;
    header = row = text::CsvRow{file.line(), {}, {}};
    if (parse_networkx_edge(text, header, row)) return true;
    throw file.error("expected two names and a dictionary, as in A B {'weight': 2}, but found " +
                     text::in_quotes(text));
  }
  return false;
}

}  // namespace loyd::io
