// Internal. Runs a profile: each configuration on each number of threads, over one set of boards.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/profile/records.hpp"

namespace loyd::profile {

/// A configuration is an algorithm with a heuristic. This lists every pair, and an algorithm that
/// uses no heuristic once. `common` has the rest of the options, and an algorithm is given only
/// those settings that it takes.
///
/// An item of `heuristics` is a list such as "misplaced,manhattan+pdb:1,2/3,4", where + takes the
/// maximum. Throws Fault::input for a bad name, and for a setting that no algorithm takes.
[[nodiscard]] std::vector<SolveOptions> list_configurations(
    std::span<const std::string> algorithms, std::span<const std::string> heuristics,
    const SolveOptions& common, const solver::DefinedPuzzle& puzzle = {});

/// Whether `name` is a heuristic of the puzzle, or else of boards in either metric.
[[nodiscard]] bool is_heuristic_name(const std::string& name,
                                     const solver::DefinedPuzzle& puzzle = {});

/// The options that set the configuration apart from the plain algorithm: "weight=3 tree".
[[nodiscard]] std::string configuration_settings(const SolveOptions& configuration);

struct ProfileRequest {
  SolveOptions common;  ///< The metric, the limits and the stop token.
  solver::DefinedPuzzle puzzle;
  std::vector<SolveOptions> configurations;  ///< From `list_configurations`.
  std::vector<int> threads;                  ///< None means 1, 2, 4 and so on, and all the cores.
  int repeats = 3;
  Resources resources;
  bool one_at_a_time = false;
  bool counters = true;
  bool per_board = false;
  std::function<void(io::Json)> on_record;
  std::function<void(const Progress&)> on_progress;
  /// Called for a configuration that does not apply to the boards. The profile then goes on.
  std::function<void(const std::string&)> on_refusal;
};

/// Emits the set-up record, the runs of each configuration as it finishes, and then the records
/// that need true distances. A stop drops the current configuration, unless it has completed a
/// repeat. `set` must have a board. Call this before any thread pool is made, as EventCounters
/// requires.
void run_profile(ProfileRequest request, BoardSet set);

}  // namespace loyd::profile
