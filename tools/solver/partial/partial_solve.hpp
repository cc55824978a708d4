// Internal. One solve of a partial goal: its optimal search, and the solutions that stand in for
// it.
#pragma once

#include <memory>

#include "engine/domains/tiles/partial/solvability.hpp"
#include "tools/solver/partial/partial_tables.hpp"

namespace loyd::solver {

struct PartialTask {
  SolverContext& context;
  const Board& board;
  const SolveOptions& options;
  const partial::Problem& problem;
  const partial::Completion& completion;
  const partial::Instance& instance;
  std::shared_ptr<PartialTables> tables;  ///< It is null if the board is too large to be searched.
  Checkpointer* checkpointer;             ///< It may be null.
};

[[nodiscard]] Solution solve_partial(PartialTask task);

}  // namespace loyd::solver
