// Internal. The methods, besides reduction, that find or shorten a solution on a board of any size.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// Brings all the tiles of a large board near their homes, without placing any tile exactly. The
/// blank greedily takes the steps that move tiles towards their homes the most, relative to the
/// tiles around them. That lowers the Manhattan distance by about 0.6 per move, against 0.35 for a
/// reduction, so it is a good first phase for a reduction.
///
/// The search looks `depth` moves ahead, from 2 to 12, at a cost of 3^depth. It ends when the tiles
/// are about three steps from home, when it stops improving, or at the deadline or a cancellation.
[[nodiscard]] BlankPath greedy_presort(const Puzzle& puzzle, const TileAtCell& board, int depth,
                                       const Limits& limits);

/// A beam search for boards near their goal. A short scramble leaves a track of tiles that are a
/// step or two from home, and the search follows the track back. It keeps a single board and moves
/// it through the tree of the beam's paths, so neither the time nor the memory of a node grows with
/// the board. It uses one thread and the single-tile metric.
///
/// The status is `feasible` if the path is a solution of fewer moves than `shorter_than`. Otherwise
/// the status is `limit`, and the path leads to the best board that was found.
[[nodiscard]] Result<std::uint16_t, int> near_goal_beam(const Puzzle& puzzle,
                                                        const TileAtCell& board, std::size_t width,
                                                        int shorter_than, const Limits& limits);

/// Removes the moves between two visits to the same position. It takes linear time and constant
/// memory, so it may miss a loop of many thousand moves. `blank` is the blank's cell before the
/// first move.
void cut_loops(BlankPath& blank_path, Size size, int blank);

/// Looks at overlapping windows of `window` moves, and replaces each by a shorter sequence if a
/// search of bounded effort finds one. When a limit is reached, the rest of the path stays as it
/// was.
Counters take_shortcuts(BlankPath& blank_path, Size size, int blank, std::size_t window,
                        const Control& control);

}  // namespace loyd::tiles
