// Internal. Reads the grid maps (.map) of Sturtevant's Moving AI benchmarks, and names their cells.
#pragma once

#include <string>
#include <string_view>

#include "engine/domains/graph/grid.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// Decides from the name of the file or from its first line.
[[nodiscard]] bool is_grid_map(text::TextFile& file);

[[nodiscard]] Grid read_grid_map(text::TextFile& file);

/// Returns "x,y", counted from 0 at the top left.
[[nodiscard]] std::string cell_name(const Grid& grid, Grid::Cell cell);
/// Throws Fault::input unless `typed` names a cell of the grid that is not blocked.
[[nodiscard]] Grid::Cell find_cell(const Grid& grid, std::string_view typed);

}  // namespace loyd::io
