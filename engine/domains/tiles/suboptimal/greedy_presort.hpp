// Internal. Brings all the tiles of a large board near their homes, without placing any tile
// exactly.
#pragma once

#include "engine/base/control.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// The blank greedily takes the steps that move tiles towards their homes the most, relative to the
/// tiles around them. That lowers the Manhattan distance by about 0.6 per move, against 0.35 for a
/// reduction, so it is a good first phase for a reduction.
///
/// The search looks `depth` moves ahead, from 2 to 12, at a cost of 3^depth. It ends when the tiles
/// are about three steps from home, when it stops improving, or at the deadline or a cancellation.
[[nodiscard]] BlankPath greedy_presort(const Puzzle& puzzle, const TileAtCell& homes, int depth,
                                       const Limits& limits);

}  // namespace loyd::tiles
