// Internal. A beam search for boards of any size that are near their goal.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// A short scramble leaves a track of tiles that are a step or two from home, and this search
/// follows the track back. It keeps a single board and moves it through the tree of the beam's
/// paths, so neither the time nor the memory of a node grows with the board. It uses one thread and
/// the single-tile metric.
///
/// The status is `feasible` if the path is a solution of fewer moves than `shorter_than`. Otherwise
/// the status is `limit`, and the path leads to the best board that was found.
[[nodiscard]] Result<std::uint16_t, int> near_goal_beam(const Puzzle& puzzle,
                                                        const TileAtCell& homes, std::size_t width,
                                                        int shorter_than, const Limits& limits);

}  // namespace loyd::tiles
