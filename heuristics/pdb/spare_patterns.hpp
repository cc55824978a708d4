// Internal. The PDBs that a preset holds only so that a hard board can choose among them.
#pragma once

#include <vector>

#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

/// Returns canonical patterns, the most useful first, or none if the size has no such list.
[[nodiscard]] std::vector<Pattern> spare_patterns(Size size);

}  // namespace loyd::pdb
