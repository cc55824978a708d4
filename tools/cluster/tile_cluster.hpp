// Internal. Connects the Solver of sliding-tile boards to a cluster.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "tools/cluster/mailbox.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::cluster {

struct RankResources {
  Resources own;
  /// Every rank builds the instance-specific PDBs that one rank selects, so they must fit in this.
  std::size_t smallest_memory_share = SIZE_MAX;
};

/// For rank 0. Waits for the other ranks, and returns a solver whose batches run on all of them.
/// Each board brings its own goal, metric, limits, `fast`, `known_tiles` and callbacks. Its other
/// options are `options`.
/// Throws Fault::input if the ranks' releases or options differ.
[[nodiscard]] std::unique_ptr<Solver> make_tile_solver(Mailbox& mailbox, RankResources resources,
                                                       const SolveOptions& options);

/// For every other rank. Returns when rank 0 calls `shut_down`.
void serve_tiles(Mailbox& mailbox, RankResources resources, const SolveOptions& options);

/// The bytes by which the ranks know a board, with those of its own options that are not limits.
[[nodiscard]] Bytes encode_tile_problem(const Board& board, const SolveOptions& options);

}  // namespace loyd::cluster
