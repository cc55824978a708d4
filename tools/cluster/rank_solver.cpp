#include "tools/cluster/rank_solver.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <string_view>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/input_file.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cluster {

RankSolver::RankSolver(Solver& solver, SolveOptions options, solver::DefinedPuzzle puzzle)
    : solver_(solver),
      context_(context_of(solver)),
      options_(std::move(options)),
      puzzle_(std::move(puzzle)) {
  context_.tables.map_what_is_built();
}

ThreadPool& RankSolver::pool() { return context_.pool; }

/// Limits are not included, because rank 0 sends them with each problem. The tables themselves are
/// compared when they are used.
std::string RankSolver::settings() const {
  std::string text =
      fmt::format("loyd {} {}", LOYD_VERSION, solver::settings_of(options_, puzzle_));
  for (const std::string& name : options_.heuristic) {
    constexpr std::string_view kCatalogue = "pdb:@";
    if (!name.starts_with(kCatalogue)) continue;
    std::ifstream in = open_input(name.substr(kCatalogue.size()));
    const std::string file(std::istreambuf_iterator<char>(in), {});
    text += fmt::format(" with the tables {:08x}", hash_bytes(std::span(file)) >> 32);
  }
  if (options_.prove_at_least) {
    text += fmt::format(" --prove-at-least {}", *options_.prove_at_least);
  }
  return text;
}

bool RankSolver::time_limit_includes_setup() const { return !solver::names_heuristic(options_); }

SolveOptions RankSolver::options_under(const JobControl& control) const {
  SolveOptions options = options_;
  options.time_limit = control.time_limit;
  options.node_limit = control.node_limit;
  options.stop = control.stop;
  options.on_progress = control.on_progress;
  options.on_warning = control.on_warning;
  return options;
}

}  // namespace loyd::cluster
