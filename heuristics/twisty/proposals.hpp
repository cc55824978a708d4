// Internal. Proposes abstractions of a twisty puzzle whose tables have a given size.
#pragma once

#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/twisty/derived_puzzle.hpp"
#include "pdb/twisty/abstraction.hpp"

namespace loyd::twisty {

/// For each kind of symmetry that a table could be folded by, finds abstractions with as many
/// states as fit in `bytes`, in a half of that, and so on. The search is random with a fixed
/// seed, and takes longer for larger tables. Throws Fault::stopped at a limit.
[[nodiscard]] std::vector<Abstraction> propose_abstractions(const DerivedPuzzle& derived,
                                                            double bytes, const Control& control);

}  // namespace loyd::twisty
