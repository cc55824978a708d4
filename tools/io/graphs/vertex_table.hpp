// Internal. Reads the tables that give each place of a graph an estimate or coordinates.
#pragma once

#include <vector>

#include "heuristics/graph/straight_line.hpp"
#include "tools/io/graphs/named_graph.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// Returns an estimate for each vertex, which is 0 for a place that the file leaves out.
[[nodiscard]] std::vector<double> read_estimates(text::TextFile& file, const NamedGraph& graph,
                                                 const NoteHandler& on_note);

/// Returns a point for each vertex, from the columns x and y, or longitude and latitude.
[[nodiscard]] std::vector<Point> read_coordinates(text::TextFile& file, const NamedGraph& graph,
                                                  const NoteHandler& on_note);

}  // namespace loyd::io
