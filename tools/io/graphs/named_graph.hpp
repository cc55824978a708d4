// Internal. A graph with the names of its places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/domains/graph/graph.hpp"
#include "tools/io/graphs/name_table.hpp"

namespace loyd::io {

/// How to read an edge whose row gives no direction. By format, an edge of a table is undirected,
/// and a DIMACS arc is directed.
enum class Directedness : std::uint8_t { by_format, directed, undirected };

/// Receives a note for the user.
using NoteHandler = std::function<void(const std::string&)>;

/// Gives a note if two names may be different spellings of the same place.
void note_similar_names(const NameTable& names, const Limits& limits, const NoteHandler& on_note);

struct NamedGraph {
  Graph graph;
  NameTable names;  ///< It is empty when the places are numbered from 1.

  /// `name` must be normalized.
  [[nodiscard]] std::optional<Vertex> find(std::string_view name) const;
  /// Finds the place that a user typed, or throws Fault::input.
  [[nodiscard]] Vertex require(std::string_view typed) const;
  /// Says that `name` is unknown, and suggests the nearest name.
  [[nodiscard]] std::string unknown_name_message(std::string_view name) const;
  [[nodiscard]] std::string name(Vertex vertex) const;

  /// The bytes that a reader holds while it builds a graph of this size.
  [[nodiscard]] std::size_t bytes_to_build(std::size_t vertices, std::size_t edges,
                                           std::size_t arcs) const {
    return names.bytes() + (vertices * sizeof(Vertex)) + (edges * sizeof(Edge)) +
           (arcs * sizeof(Arc));
  }
};

}  // namespace loyd::io
