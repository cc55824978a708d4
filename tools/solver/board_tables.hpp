// Internal. Lists the table files that the boards of one size and goal use.
#pragma once

#include <vector>

#include "pdb/cache/table_recipe.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// The tables of `options.heuristic`, for the options' goal, lock and metric; "auto" means
/// pdb:standard. Throws Fault::input.
[[nodiscard]] std::vector<pdb::AnyRecipe> board_table_recipes(Solver& solver, Size size,
                                                              SolveOptions options);

}  // namespace loyd::solver
