// Internal. Combines measured patterns into the catalogue with the least predicted search time.
#pragma once

#include <cstdint>
#include <limits>
#include <random>

#include "heuristics/selection/pattern_pool.hpp"

namespace loyd::selection {

struct ScoredCatalogue {
  pdb::Catalogue catalogue;
  double nodes = 0;  ///< The predicted nodes, relative to the sample's reference heuristic.
  /// `nodes` times the nanoseconds per node. It is infinite if the PDBs do not fit.
  double time = std::numeric_limits<double>::infinity();
};

inline constexpr std::uint64_t kAnyBudget = std::numeric_limits<std::uint64_t>::max();

/// Predicts the time that one core takes to expand a node.
[[nodiscard]] double seconds_per_node(const pdb::Catalogue& catalogue);

/// Every pattern of `catalogue` must be in the pool, and every partition must cover all the tiles.
[[nodiscard]] ScoredCatalogue score(const pdb::Catalogue& catalogue, const PatternPool& pool,
                                    std::uint64_t budget);

/// Runs a local search that adds, drops or replaces one partition at a time, starting from `best`
/// and from a few random restarts. At a limit it returns the best catalogue so far.
[[nodiscard]] ScoredCatalogue improve(ScoredCatalogue best, const PatternPool& pool,
                                      std::uint64_t budget, std::mt19937_64& random,
                                      const Control& control);

/// Runs a shorter local search for a sample of one board's tree. It starts only from `best`, and
/// uses no reflections. Throws Fault::stopped.
[[nodiscard]] ScoredCatalogue refine(ScoredCatalogue best, const pdb::Partition& proposal,
                                     const PatternPool& pool, const Control& control);

}  // namespace loyd::selection
