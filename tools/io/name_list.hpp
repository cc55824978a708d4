// Internal. Several names in one cell of a table.
#pragma once

#include <string_view>
#include <vector>

#include "loyd/tools/io/names.hpp"

namespace loyd {

/// `plural` says that the column's heading promises lists.
[[nodiscard]] std::vector<std::string_view> names_in_cell(std::string_view cell, bool plural,
                                                          const Names& known);

/// A name that is made of other names is a list that was not split, or was split elsewhere.
[[nodiscard]] bool looks_like_list(std::string_view name, bool has_row, bool plural,
                                   const Names& known);

}  // namespace loyd
