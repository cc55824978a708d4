// Internal. Reads a weighted graph from a table of edges.
#pragma once

#include "tools/io/graphs/column_headings.hpp"
#include "tools/io/graphs/named_graph.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// A column holds the costs only if its heading says so, if `names` does, or if it is the third of
/// a table with no header. With no such column, every edge costs 1.
[[nodiscard]] NamedGraph read_edge_list(text::TextFile& file, Directedness directedness,
                                        const EdgeColumnNames& names, const NoteHandler& on_note);

}  // namespace loyd::io
