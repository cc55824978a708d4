// Internal. One measured pass over a set of boards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/profile/board_set.hpp"
#include "tools/profile/event_counters.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {

/// The options for each kind of board.
using OptionsByKind = std::map<std::string, SolveOptions>;

/// Whether a limit ended the work on a board before it was answered as asked.
[[nodiscard]] inline bool hit_a_limit(const Solution& solution) {
  return !solution.solved() || solution.cut_short;
}

struct TrialOptions {
  Resources resources;
  bool one_at_a_time = false;  ///< Else boards run side by side, as in `loyd solve`.
  /// Null switches off every instrument that runs beside the search: these counters, the pool's
  /// clock and the HugePageMonitor.
  EventCounters* counters = nullptr;
  /// Called, from any thread, with the share of the boards that are done.
  std::function<void(double)> on_share;
};

struct Trial {
  std::vector<Solution> solutions;  ///< By board, without their moves.
  Counters counters;
  std::size_t limited = 0;  ///< The number of boards that hit a limit.
  std::string reason;       ///< Why the first of those boards stopped.
  std::size_t optimal = 0;
  Mean length;     ///< Over the boards that hit no limit.
  Mean branching;  ///< Likewise.
  double load_seconds = 0;
  double build_seconds = 0;
  double search_seconds = 0;           ///< On the wall clock, for all the boards.
  std::optional<double> busy_seconds;  ///< Summed over the threads.
  std::size_t table_bytes = 0;
  std::optional<std::uint64_t> peak_bytes;
  std::optional<double> huge_page_share;
  EventCounts events;
};

/// Gets the tables for each kind of board, and gives each kind's answer to a search of one node.
/// Throws as Solver::solve does.
std::map<std::string, Solution> load_tables(Solver& solver, std::span<const ProfileBoard> boards,
                                            const OptionsByKind& options);

/// Throws as Solver::solve does.
std::vector<Solution> solve_boards(Solver& solver, std::span<const ProfileBoard> boards,
                                   const OptionsByKind& options, const TrialOptions& setting);

/// Uses a solver of its own, so the memory and the set-up time are those of this pass alone.
[[nodiscard]] Trial run_trial(std::span<const ProfileBoard> boards, const OptionsByKind& options,
                              const TrialOptions& setting);

}  // namespace loyd::profile
