// Internal. Solves one position of a twisty puzzle.
#pragma once

#include "engine/domains/twisty/twisty_puzzle.hpp"
#include "tools/solver/twisty/twisty_stages.hpp"

namespace loyd::solver {

/// `tables` are those of `puzzle`. The checkpointer may be null.
[[nodiscard]] Solution solve_twisty(SolverContext& context, TwistyTables& tables,
                                    const twisty::Puzzle& puzzle, const TwistyPosition& position,
                                    const SolveOptions& options, Checkpointer* checkpointer);

}  // namespace loyd::solver
