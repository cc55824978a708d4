// Internal. Divides a twisty puzzle into two smaller ones, through a subgroup of its moves.
#pragma once

#include <optional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/twisty/derived_puzzle.hpp"

namespace loyd::twisty {

/// The first phase reaches a state that the subgroup's moves can solve, and the second solves it.
/// The moves of both phases include all the powers of the puzzle's moves, because a subgroup may
/// need half turns that the metric lacks.
struct Phases {
  Puzzle first;
  Puzzle second;
  /// For each move of the first phase, the puzzle's moves that do the same.
  std::vector<MoveList> spellings;
  /// For each move of the second phase, its number in the first.
  MoveList second_moves;
};

/// Chooses the subgroup that makes the larger phase smallest. Returns nothing if no subgroup gives
/// two phases that are small enough to search, or if the puzzle has Illegal rules. Throws
/// Fault::stopped at a limit.
[[nodiscard]] std::optional<Phases> derive_phases(const DerivedPuzzle& derived,
                                                  const Limits& limits);

}  // namespace loyd::twisty
