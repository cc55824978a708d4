// Internal. What follows from a board's options, and which of them go together.
#pragma once

#include <string>
#include <vector>

#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// What the solver needs of a board's options, checked and parsed once.
struct ParsedOptions {
  bool is_auto = true;  ///< The algorithm is `auto`, and that stands for IDA*.
  Method method;
  std::vector<std::string> heuristics;  ///< No names means `auto`.
  bool counts_solutions = false;        ///< `count` or `all` is set.
  /// One optimal solution is not enough, so a beam cannot replace the last iteration of IDA*.
  bool needs_last_iteration = false;
  bool proves_bounds = false;  ///< The search can stop as soon as it has proved a given bound.
};

/// Throws Fault::input for options that would be wrong with any board.
ParsedOptions parse_options(const SolveOptions& options);

/// The algorithm and its settings. Throws Fault::input.
[[nodiscard]] Method method_of(const SolveOptions& options);

[[nodiscard]] inline bool names_heuristic(const SolveOptions& options) {
  return !options.heuristic.empty() && options.heuristic.front() != "auto";
}

/// The options' stop token, and a deadline that is their time limit from now.
[[nodiscard]] inline Limits limits_from_now(const SolveOptions& options) {
  Limits limits{.stop = options.stop};
  if (options.time_limit) limits.deadline = deadline_in(*options.time_limit);
  return limits;
}

/// Whether the options switch a technique. Such a run is an experiment, so it uses no
/// instance-specific tables and finds no upper bound of its own.
[[nodiscard]] inline bool is_controlled(const SolveOptions& options) {
  return options.move_pruning != MovePruning::automatic || !options.reflections ||
         !options.ordering;
}

/// The options that switch techniques, as the command line spells them. Each follows a space.
[[nodiscard]] std::string technique_settings(const SolveOptions& options);

/// The options of the search that decide an answer, as the command line spells them. Limits are not
/// among them. Defaults are left out, so that a new option does not change the text of old
/// checkpoints.
[[nodiscard]] std::string search_settings(const SolveOptions& options);

/// Whether the search can be saved part way, and shared among processes.
[[nodiscard]] bool is_divisible(const SolveOptions& options);

/// Like `parse_options`, for a caller that only wants the errors early.
inline void check_options(const SolveOptions& options) { parse_options(options); }

}  // namespace loyd::solver
