// Internal. One solvable board with its parsed options, and the three ways to solve it.
#pragma once

#include <algorithm>
#include <chrono>
#include <span>

#include "engine/domains/tiles/relabelling.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

struct SolveTask {
  const Board& board;
  const tiles::Relabelling& labels;
  const SolveOptions& options;
  const ParsedOptions& parsed;
  SolverContext& context;
  tiles::Puzzle puzzle;
  tiles::TileAtCell relabelled;  ///< The board, with each tile named by its goal cell.
  Control control;               ///< It holds all the limits of the options but `prove_at_least`.
  Checkpointer* checkpointer;    ///< It may be null.
  std::span<const Tile> known_solution = {};  ///< The caller's or an earlier run's, if any.
  Clock::time_point start = Clock::now();
};

/// Moves the deadline by this many seconds, unless there is no deadline.
inline void move_deadline(Limits& limits, double seconds) {
  if (limits.deadline == Clock::time_point::max()) return;
  limits.deadline +=
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

/// The part of the remaining time that a search must leave for the fallback solution.
[[nodiscard]] inline double fallback_seconds(const Limits& limits) {
  if (limits.deadline == Clock::time_point::max()) return tuning::kFallbackSeconds;
  return std::clamp(seconds_until(limits.deadline) * tuning::kFallbackShare, 0.0,
                    tuning::kFallbackSeconds);
}

/// Runs IDA*, helped by a beam search. If the search is stopped, or a proof is out of reach, it
/// returns the best solution that it can find quickly.
[[nodiscard]] Solution solve_optimally(const SolveTask& task);
/// Divides the time limit between shorter solutions and a proof.
[[nodiscard]] Solution solve_fast(const SolveTask& task);
/// Runs the one algorithm that the options name.
[[nodiscard]] Solution solve_with_algorithm(const SolveTask& task);

}  // namespace loyd::solver
