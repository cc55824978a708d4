// Internal. The options that say which solutions are wanted.
#pragma once

#include <CLI/CLI.hpp>

#include <climits>

#include "tools/cli/options.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::cli {

/// --fast, --all, --count, --max-solutions and --deterministic.
inline void add_solution_options(CLI::App& command, SolveOptions& options) {
  command.add_flag("--fast", options.fast,
                   "The best solution that the time limit allows (1 s), proved or not");
  command.add_flag("--all", options.all, "List the optimal solutions, and count them");
  command.add_flag("--count", options.count, "Count the optimal solutions");
  command.add_option("--max-solutions", options.max_solutions, "The most that --all lists (10000)")
      ->type_name("N")
      ->transform(whole_number(0, INT_MAX));
  command.add_flag("--deterministic", options.deterministic,
                   "The same solution whatever the threads and the tables at hand");
}

}  // namespace loyd::cli
