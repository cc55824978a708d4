// Internal. Builds a table by breadth-first search over whole blocks of orders.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/cpu.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// What a table of `count` tiles takes.
[[nodiscard]] BuildCost build_cost(Size size, int count);

/// Throws Fault::limit if the build would pass the memory limit, and Fault::stopped if the deadline
/// passes or the caller cancels. Progress has a share and no task.
[[nodiscard]] PatternDatabase build_pdb(const Pattern& pattern, const Control& control = {},
                                        Isa isa = best_isa());

}  // namespace loyd::pdb
