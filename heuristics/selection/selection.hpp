// Internal. Selects the catalogue with the least predicted search time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>

#include "engine/base/control.hpp"
#include "heuristics/pdb/catalogue.hpp"
#include "heuristics/selection/pattern_pool.hpp"

namespace loyd::selection {

struct ScoredCatalogue {
  Catalogue catalogue;
  double nodes = 0;  ///< The predicted nodes, relative to the sample's reference heuristic.
  /// `nodes` times the nanoseconds per node. It is infinite if the PDBs do not fit.
  double time = std::numeric_limits<double>::infinity();
};

inline constexpr std::uint64_t kAnyBudget = std::numeric_limits<std::uint64_t>::max();

/// Predicts the time that one core takes to expand a node.
[[nodiscard]] double seconds_per_node(const Catalogue& catalogue);

/// Every pattern of `catalogue` must be in the pool, and every partition must cover all the tiles.
[[nodiscard]] ScoredCatalogue score(const Catalogue& catalogue, const PatternPool& pool,
                                    std::uint64_t budget);

/// Runs a local search that adds, drops or replaces one partition at a time, starting from `best`
/// and from a few random restarts. At a limit it returns the best catalogue so far.
[[nodiscard]] ScoredCatalogue improve(ScoredCatalogue best, const PatternPool& pool,
                                      std::uint64_t budget, std::mt19937_64& random,
                                      const Control& control);

/// Runs a shorter local search for a sample of one board's tree. It starts only from `best`, and
/// uses no reflections. Throws Fault::stopped.
[[nodiscard]] ScoredCatalogue refine(ScoredCatalogue best, const Partition& proposal,
                                     const PatternPool& pool, const Control& control);

struct Discovery {
  Catalogue catalogue;
  /// Predictions, relative to the banded partition from which the search starts.
  double relative_nodes = 1;
  double relative_time = 1;
  std::size_t tables_tried = 0;
};

/// Searches for the catalogue that solves random boards fastest. It runs until the deadline of
/// `control`, which must have one, or until no new patterns turn up. The catalogue's PDBs take at
/// most `budget` bytes, and the search itself keeps within the memory limit. Throws
/// Fault::limit if no partition fits the budget, or the memory limit is too low for any search.
[[nodiscard]] Discovery discover(const Puzzle& puzzle, std::uint64_t budget, std::uint64_t seed,
                                 const Control& control);

}  // namespace loyd::selection
