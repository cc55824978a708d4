// Internal. The two inner loops of the tile beam search: filtering and expansion.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/cpu.hpp"
#include "tools/solver/fast/beam_layer.hpp"

namespace loyd::learned {

/// Selects the children with `low` < rank <= `high` that are not duplicates.
struct FilterTask {
  std::span<const Rank> ranks;
  Rank low;
  Rank high;
  /// A direct-mapped table of the fingerprints of boards kept in this layer or an earlier one. A
  /// new fingerprint overwrites its slot. A missed duplicate costs a little time, and a false match
  /// costs one candidate.
  std::span<std::uint32_t> seen;
  std::uint64_t* kept;  ///< One bit for each rank. Bits that are already set stay set.
};

/// Generates the selected children of part of a ChildGroup, and ranks their own children.
struct ExpansionTask {
  static constexpr std::uint64_t kNoGoal = ~std::uint64_t{0};
  static constexpr std::uint32_t kMostWords = 32;

  const Evaluator& evaluator;
  const BeamLayer& parents;
  const BeamLayer& children;
  int farthest;  ///< A board with a greater Manhattan distance gets no children.
  /// The lowest index of a node that is one move from the goal.
  std::atomic<std::uint64_t> goal = kNoGoal;
};

struct BeamStages {
  /// Returns the number of children that it newly selected.
  std::size_t (*filter_children)(const FilterTask&);
  /// The group's `first_word` is an offset into `kept`.
  void (*expand)(ExpansionTask&, const ChildGroup&, const std::uint64_t* kept);

  static BeamStages choose(Isa isa, const Model& model);
};

}  // namespace loyd::learned
