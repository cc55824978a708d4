// Internal. Connects a Solver to a cluster.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "tools/cluster/mailbox.hpp"
#include "tools/solver/problem.hpp"

namespace loyd::cluster {

struct RankResources {
  Resources own;
  /// Every rank builds the instance-specific PDBs that one rank selects, so they must fit in this.
  std::size_t smallest_memory_share = SIZE_MAX;
};

/// For rank 0. Waits for the other ranks, and returns a solver whose batches run on all of them.
/// Each problem brings its own limits, `fast` and callbacks, and a board also its goal, metric and
/// `known_tiles`. The other options are `options`. Throws Fault::input if the ranks' releases,
/// options or puzzles differ.
[[nodiscard]] std::unique_ptr<Solver> make_cluster_solver(Mailbox& mailbox, RankResources resources,
                                                          const SolveOptions& options,
                                                          const solver::DefinedPuzzle& puzzle = {});

/// For every other rank. Returns when rank 0 calls `shut_down`.
void serve_cluster(Mailbox& mailbox, RankResources resources, const SolveOptions& options,
                   const solver::DefinedPuzzle& puzzle = {});

}  // namespace loyd::cluster
