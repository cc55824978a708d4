// Internal. Reads the graphs (.gr) and coordinates (.co) of the 9th DIMACS challenge.
#pragma once

#include <vector>

#include "heuristics/graph/straight_line.hpp"
#include "tools/io/graphs/named_graph.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// Decides from the name of the file or from its first lines.
[[nodiscard]] bool is_dimacs(text::TextFile& file);

[[nodiscard]] NamedGraph read_dimacs_graph(text::TextFile& file, Directedness directedness);

/// If all the coordinates could be millionths of a degree, they are read as such.
[[nodiscard]] std::vector<Point> read_dimacs_coordinates(text::TextFile& file,
                                                         const NamedGraph& network);

}  // namespace loyd::io
