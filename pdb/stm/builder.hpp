// Internal. Builds a PDB by breadth-first search. The search works on whole *blocks*, each of which
// has one bit for every order of one shape.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/cpu.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// Predicts the cost of a PDB of `count` tiles.
[[nodiscard]] BuildCost build_cost(Size size, int count);

/// Throws Fault::limit if the build would exceed the memory limit, and Fault::stopped if the
/// deadline passes or the caller cancels. Progress reports have a share but no task name.
[[nodiscard]] PatternDatabase build_pdb(const Pattern& pattern, const Control& control = {},
                                        Isa isa = best_isa());

}  // namespace loyd::pdb
