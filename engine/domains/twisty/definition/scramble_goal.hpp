// Internal. What the question marks of a scramble block say about its goal.
#pragma once

#include <vector>

#include "engine/domains/twisty/definition/block_reader.hpp"

namespace loyd::twisty {

struct ScrambleGoal {
  Arrangement pieces;
  std::vector<Ignored> ignored;  ///< It has an entry for each slot.
};

/// In a set that has a `?` in the solved position, a `?` only repeats that one, as in twsearch.
/// Elsewhere it makes the goal ignore its slot, as in ksolve. If a bare `?` hides a piece that such
/// a goal would demand, the marks of that set belong to the pieces that are now in the slots.
[[nodiscard]] ScrambleGoal scramble_goal(const Definition& definition, const BlockReader& block);

}  // namespace loyd::twisty
