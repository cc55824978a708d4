// Internal. A graph to colour, from a DIMACS file or a CSV of neighbours.
#pragma once

#include <cstddef>
#include <string>

#include "engine/domains/colouring/simple_graph.hpp"
#include "tools/io/graphs/column_headings.hpp"
#include "tools/io/graphs/named_graph.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

struct ColouringInstance {
  colouring::SimpleGraph graph;
  NameTable names;  ///< It is empty when the vertices are numbered from 1.

  [[nodiscard]] std::string name(Vertex vertex) const {
    return names.size() > 0 ? std::string(names[vertex]) : std::to_string(vertex + 1);
  }
  [[nodiscard]] std::size_t bytes() const { return graph.bytes() + names.bytes(); }

  /// The bytes that a reader holds while it builds a graph of this size.
  [[nodiscard]] std::size_t bytes_to_build(std::size_t vertices, std::size_t edges) const {
    return names.bytes() + (8 * vertices) + (24 * edges);
  }
};

/// The format is decided from the file's name or its first lines. The path "-" is standard input.
[[nodiscard]] ColouringInstance read_colouring_instance(const std::string& path,
                                                        const EdgeColumnNames& columns,
                                                        const Limits& limits,
                                                        const NoteHandler& on_note);

}  // namespace loyd::io
