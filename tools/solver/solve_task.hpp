// Internal. One solvable board with its parsed options, and the three ways to solve it.
#pragma once

#include <span>

#include "engine/domains/tiles/relabelling.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::solver {

struct SolveTask {
  const Board& board;
  const tiles::Relabelling& labels;
  const SolveOptions& options;
  const ParsedOptions& parsed;
  SolverContext& context;
  tiles::Puzzle puzzle;
  tiles::TileAtCell homes;
  Control control;             ///< It holds all the limits of the options but `prove_at_least`.
  Checkpointer* checkpointer;  ///< It may be null.
  std::span<const Tile> known_solution = {};  ///< From an earlier run. It may be empty.
  Clock::time_point start = Clock::now();
};

/// Serves SolveMode::optimal. A search that is stopped returns the best solution that it can find
/// quickly, and so does a search whose proof is out of reach.
[[nodiscard]] Solution solve_optimally(const SolveTask& task);
/// Serves SolveMode::fast, dividing the time between shorter solutions and a proof.
[[nodiscard]] Solution solve_fast(const SolveTask& task);
/// Serves SolveMode::single_algorithm.
[[nodiscard]] Solution solve_with_algorithm(const SolveTask& task);

}  // namespace loyd::solver
