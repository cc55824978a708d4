// Internal. Reads lists of routes to find: Moving AI scenarios (.scen), or a CSV of from,to.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/domains/graph/grid.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// A query as the user wrote it, before its places are looked up.
struct QueryRow {
  std::string from;
  std::string to;
  std::optional<double> expected = {};  ///< The least cost, if the file gives it.
  std::string prefix = {};  ///< Messages begin with this "FILE, line 3: ", if there is a file.
  std::string error = {};   ///< Why the line is not a query. It includes the prefix.
};

/// Calls `visit` for each line, valid or not, until `visit` returns false. `grid` is the map that
/// scenarios must fit, or null for a graph.
void for_each_query(text::TextFile& file, const Grid* grid,
                    const std::function<bool(QueryRow)>& visit);

}  // namespace loyd::io
