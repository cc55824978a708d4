// Internal. Puts measured patterns together into the catalogue with the least predicted time.
#pragma once

#include <cstdint>
#include <limits>
#include <random>

#include "heuristics/selection/pattern_pool.hpp"

namespace loyd::selection {

struct ScoredCatalogue {
  pdb::Catalogue catalogue;
  double nodes = 0;  ///< Relative to the sample's reference.
  /// Those nodes times the nanoseconds that each takes; infinite if the tables do not fit.
  double time = std::numeric_limits<double>::infinity();
};

inline constexpr std::uint64_t kAnyBudget = std::numeric_limits<std::uint64_t>::max();

/// A forecast of the time that one core takes to expand a node.
[[nodiscard]] double seconds_per_node(const pdb::Catalogue& catalogue);

/// Every pattern of `catalogue` is in the pool, and it leaves no tile out.
[[nodiscard]] ScoredCatalogue score(const pdb::Catalogue& catalogue, const PatternPool& pool,
                                    std::uint64_t budget);

/// Local search that adds, drops and replaces one partition at a time, from `best` and from a few
/// fresh starts. When the limits are reached it returns the best so far.
[[nodiscard]] ScoredCatalogue improve(ScoredCatalogue best, const PatternPool& pool,
                                      std::uint64_t budget, std::mt19937_64& random,
                                      const Control& control);

/// A shorter search for the sample of one board, from `best` alone and without reflections. Throws
/// Fault::stopped.
[[nodiscard]] ScoredCatalogue refine(ScoredCatalogue best, const pdb::Partition& proposal,
                                     const PatternPool& pool, const Control& control);

}  // namespace loyd::selection
