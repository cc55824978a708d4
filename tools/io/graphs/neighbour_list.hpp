// Internal. Reads a graph to colour from a table of neighbours.
#pragma once

#include "tools/io/graphs/colouring_instance.hpp"

namespace loyd::io {

/// A row is a place and one neighbour, as in an edge list for routes, or a place and all its
/// neighbours, or a place alone.
[[nodiscard]] ColouringInstance read_neighbour_list(text::TextFile& file,
                                                    const EdgeColumnNames& names,
                                                    const Limits& limits,
                                                    const NoteHandler& on_note);

}  // namespace loyd::io
