// Internal. Turns pieces into stickers, with equal colours for whatever the goal ignores.
//
// A colour is a point: the first point of the first slot in which the goal has the piece, plus the
// side of the piece. A piece whose orientation is ignored has that first colour on every side.
#pragma once

#include <vector>

#include "engine/domains/twisty/definition/definition.hpp"

namespace loyd::twisty {

/// The solved position, with `Piece::kAny` for what is ignored. Throws Fault::input if colours
/// cannot express that goal, which is when it treats interchangeable pieces differently.
[[nodiscard]] Arrangement goal_of(const Definition& definition,
                                  const std::vector<Ignored>& ignored);

/// Throws as `goal_of` does.
void check_goal(const Definition& definition, const std::vector<Ignored>& ignored);

/// Throws Fault::input unless each set has the pieces that the goal has.
[[nodiscard]] Stickers stickers_of(const Definition& definition, const Arrangement& goal,
                                   const Arrangement& pieces);

[[nodiscard]] std::vector<IllegalSticker> illegal_stickers(const Definition& definition,
                                                           const Arrangement& goal);

}  // namespace loyd::twisty
