// Internal. Proves a table right, without the builder.
#pragma once

#include <optional>
#include <string>

#include "engine/base/control.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// Finds every entry's distance again, one entry at a time, and compares it with the table and its
/// histogram. Returns the first fault. It shares only the numbering of entries with the builder,
/// and needs twice the table's size in memory; it throws as `build_pdb` does.
[[nodiscard]] std::optional<std::string> find_wrong_entry(const PatternDatabase& table,
                                                          const Control& control = {});

}  // namespace loyd::pdb
