// Internal. Reads several names from one cell of a table.
#pragma once

#include <string_view>
#include <vector>

#include "tools/io/graphs/name_table.hpp"

namespace loyd::io {

/// Splits a cell that is a list, or returns the cell as one name. `plural` says that the column's
/// heading promises lists.
[[nodiscard]] std::vector<std::string_view> names_in_cell(std::string_view cell, bool plural,
                                                          const NameTable& known);

/// A name that is made of other names, or leaves a bracket open, is a list that was not split, or
/// was split elsewhere.
[[nodiscard]] bool looks_like_list(std::string_view name, bool has_row, bool plural,
                                   const NameTable& known);

}  // namespace loyd::io
