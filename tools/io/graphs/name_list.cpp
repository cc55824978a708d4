#include "tools/io/graphs/name_list.hpp"

#include <algorithm>

#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

constexpr std::string_view kListMarks = ",;|:[]{}'\"";

/// The parts of `text` between any of `marks`, trimmed, without the empty ones.
std::vector<std::string_view> list_items(std::string_view text, std::string_view marks) {
  std::vector<std::string_view> items;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(marks), text.size());
    if (const auto item = text::trimmed(text.substr(0, end)); !item.empty()) items.push_back(item);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

/// The items of a list as Python or JSON writes it, without its brackets.
std::vector<std::string_view> quoted_items(std::string_view text) {
  std::vector<std::string_view> items;
  while (!(text = text::trimmed(text)).empty()) {
    const bool quoted = text[0] == '\'' || text[0] == '"';
    const std::size_t start = quoted ? 1 : 0;
    const std::size_t end = std::min(text.find(quoted ? text[0] : ',', start), text.size());
    if (end > start) items.push_back(text::trimmed(text.substr(start, end - start)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

bool in_brackets(std::string_view cell) {
  return (cell.starts_with('[') && cell.ends_with(']')) ||
         (cell.starts_with('{') && cell.ends_with('}'));
}

bool has_quotes(std::string_view list) { return list[1] == '\'' || list[1] == '"'; }

}  // namespace

std::vector<std::string_view> names_in_cell(std::string_view cell, bool plural,
                                            const NameTable& known) {
  if (in_brackets(cell) && (plural || cell.size() == 2 || has_quotes(cell))) {
    return quoted_items(cell.substr(1, cell.size() - 2));
  }
  if (!plural) return {cell};
  // A name may have a comma in it, if it is known already or the list has another separator.
  const bool commas =
      cell.find_first_of(";|") == std::string_view::npos && !known.find(cell).has_value();
  return list_items(cell, commas ? "," : ";|");
}

bool looks_like_list(std::string_view name, bool has_row, bool plural, const NameTable& known) {
  if (name.find_first_of("([{") == 0 && name.find_first_of(")]}") == std::string_view::npos)
    return true;
  const bool marked = name.find_first_of(kListMarks) != std::string_view::npos;
  // People put a space after the comma in a name, as in "Korea, North".
  const bool unspaced = name.find_first_of(",;:") != std::string_view::npos &&
                        name.find(' ') == std::string_view::npos;
  if (!unspaced && (has_row ? !(marked && plural) : !(marked || plural))) return false;
  const auto items = list_items(name, marked ? kListMarks : " ");
  // A prime makes another name: A and A'.
  if (items.size() < 2 && name.find_first_of(",;[]{}") == std::string_view::npos) return false;
  const auto known_items = std::ranges::count_if(
      items, [&](std::string_view item) { return item != name && known.find(item); });
  return known_items > 0 && (unspaced || known_items == std::ssize(items));
}

}  // namespace loyd::io
