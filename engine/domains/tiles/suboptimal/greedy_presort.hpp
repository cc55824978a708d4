// Internal. Brings every tile of a large board near its home, and none in particular to it.
#pragma once

#include "engine/base/control.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// The blank wanders over the board, and takes the steps that move tiles most against the local
/// stream towards their homes. That lowers Manhattan distance by about 0.6 a move, where a
/// reduction gains 0.35, so it makes a good opening for one.
///
/// It looks `depth` moves ahead, from 2 to 12, at a cost of 3 to that power. It ends when the tiles
/// are about three steps from home, when it stops gaining, or at the deadline or a cancellation.
[[nodiscard]] BlankPath greedy_presort(const Puzzle& puzzle, const TileAtCell& homes, int depth,
                                       const Limits& limits);

}  // namespace loyd::tiles
