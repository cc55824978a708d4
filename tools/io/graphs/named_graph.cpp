#include "tools/io/graphs/named_graph.hpp"

#include <fmt/core.h>

#include "tools/text/text_file.hpp"

namespace loyd::io {

void note_similar_names(const NameTable& names, const Limits& limits, const NoteHandler& on_note) {
  if (const auto alike = names.find_similar_pair(limits)) {
    on_note(fmt::format("{} and {} are taken to be two places; spell them alike if they are one",
                        text::in_quotes(alike->first), text::in_quotes(alike->second)));
  }
}

std::optional<Vertex> NamedGraph::find(std::string_view name) const {
  if (names.size() > 0) return names.find(name);
  const Vertex number = text::to_number<Vertex>(name).value_or(0);
  return number >= 1 && number <= graph.size() ? std::optional(number - 1) : std::nullopt;
}

Vertex NamedGraph::require(std::string_view typed) const {
  std::string scratch;
  const auto normalized = normalize_name(typed, scratch);
  if (!normalized) {
    text::refuse_input("the name {} {}", text::in_quotes(typed), why_not_a_name(typed));
  }
  if (const auto vertex = find(*normalized)) return *vertex;
  text::refuse_input("{}", unknown_name_message(*normalized));
}

std::string NamedGraph::unknown_name_message(std::string_view name) const {
  const std::string hint = names.size() > 0
                               ? "the nearest name is " + text::in_quotes(names.nearest(name))
                               : fmt::format("they are numbered from 1 to {}", graph.size());
  return fmt::format("there is no place {}; {}", text::in_quotes(name), hint);
}

std::string NamedGraph::name(Vertex vertex) const {
  return names.size() > 0 ? std::string(names[vertex]) : std::to_string(vertex + 1);
}

}  // namespace loyd::io
