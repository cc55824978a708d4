#include "tools/solver/board_tables.hpp"

#include <algorithm>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/partial/partial_solver.hpp"

namespace loyd::solver {

std::vector<pdb::AnyRecipe> board_table_recipes(Solver& solver, Size size, SolveOptions options) {
  size.check();
  check_options(options);
  if (!names_heuristic(options)) options.heuristic = {"pdb:standard"};
  if (!std::ranges::all_of(options.heuristic, names_tables)) {
    throw Error(Fault::input, "tables are built ahead only for pdb: heuristics");
  }
  if (is_partial(options)) {
    const Board solved = partial::solved_board(options.goal, size);
    const PartialSolver partial(solver, solved, options);
    const std::optional<CompleteSubproblem> sub = partial.complete_subproblem();
    if (!sub) return partial.tables()->table_recipes(*partial_table_size(options), {});
    size = sub->board.size();
    options = sub->options;
  }
  tiles::check_metric(size, options.metric);
  const tiles::Relabelling labels(options.goal.board(size));
  return pdb_files(labels.puzzle(), pdb_spec(HeuristicChoice(options.heuristic, labels).pdbs,
                                             labels, options.metric));
}

}  // namespace loyd::solver
