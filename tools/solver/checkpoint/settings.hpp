// Internal. The options that decide what the answer to a board is, as the command line spells them.
#pragma once

#include <string>

#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// Two runs may share work only if these are equal. Limits are not among them. Defaults are left
/// out, so that a new option does not change the text of old checkpoints.
[[nodiscard]] std::string settings_of(const SolveOptions& options);

}  // namespace loyd::solver
