// Internal. A beam search for boards of any size that are near their goal.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// A short scramble leaves a track of tiles that are a step or two from home, and this follows it
/// back. It holds one board, and walks it over the tree of the beam's paths, so neither the time
/// nor the memory of a node grows with the board. It uses one thread, and single-tile moves.
///
/// The status is `feasible`, with a trail of fewer moves than `shorter_than`, or else `limit`,
/// with the trail to the best board that it met.
[[nodiscard]] Result<std::uint16_t, int> near_goal_beam(const Puzzle& puzzle,
                                                        const TileAtCell& homes, std::size_t width,
                                                        int shorter_than, const Limits& limits);

}  // namespace loyd::tiles
