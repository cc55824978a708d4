// Internal. Verifies a PDB independently of the builder.
#pragma once

#include <optional>
#include <string>

#include "engine/base/control.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// Recomputes the distances one entry at a time, compares them with the PDB and its histogram, and
/// returns the first difference. It shares only the indexing of entries with the builder. It needs
/// several times the PDB's size in memory, and throws as `build_pdb` does.
[[nodiscard]] std::optional<std::string> find_wrong_entry(const PatternDatabase& table,
                                                          const Control& control = {});

}  // namespace loyd::pdb
