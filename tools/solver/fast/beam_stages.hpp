// Internal. The two inner loops of the tile beam.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/cpu.hpp"
#include "tools/solver/fast/beam_layer.hpp"
#include "tools/solver/fast/parent_index.hpp"

namespace loyd::learned {

/// Keeps the children whose ranks are above `low` and at most `high`, unless they have been seen.
struct FilterTask {
  std::span<const Rank> ranks;
  Rank low;
  Rank high;
  /// The fingerprints of boards that were kept, in this layer or an earlier one. A new one replaces
  /// whatever has its slot: a duplicate that slips through costs a little time, and a board that is
  /// mistaken for one costs a place in the beam.
  std::span<std::uint32_t> seen;
  std::uint64_t* kept;  ///< A bit for each rank. Those that are set stay so.
};

/// Makes the kept children of some words of a brood, and ranks their own children.
struct ExpansionTask {
  static constexpr std::uint64_t kNoGoal = ~std::uint64_t{0};
  static constexpr std::uint32_t kMostWords = 32;

  const Evaluator& evaluator;
  const BeamLayer& parents;
  const BeamLayer& children;
  int farthest;  ///< A board whose Manhattan distance is greater gets no children.
  /// The least node from which one move reaches the goal.
  std::atomic<std::uint64_t> goal = kNoGoal;
};

struct BeamStages {
  /// Returns how many more it kept.
  std::size_t (*filter_children)(const FilterTask&);
  /// The brood's `first_word` counts from `kept`.
  void (*expand)(ExpansionTask&, const ChildGroup&, const std::uint64_t* kept);

  static BeamStages choose(Isa isa, const Model& model);
};

}  // namespace loyd::learned
