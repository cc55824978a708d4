// Internal. The lines that networkx's write_edgelist writes, such as "A B {'weight': 2}".
#pragma once

#include "tools/text/csv_rows.hpp"

namespace loyd::io {

/// Whether the first line is two names and a dictionary.
[[nodiscard]] bool is_networkx_edge_list(text::TextFile& file);

/// Reads the next edge as a row of a table, and returns false at the end of the file. The first
/// two cells are the ends, under empty headings. Each attribute follows, with its key as heading.
bool read_networkx_edge(text::TextFile& file, text::CsvRow& header, text::CsvRow& row);

}  // namespace loyd::io
