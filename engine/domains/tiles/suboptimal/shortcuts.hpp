// Internal. Shortens a trail of single-tile moves, and keeps its effect on the board.
#pragma once

#include <cstddef>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

/// Removes the moves between two visits to one position. Time is linear and memory constant, so a
/// loop of many thousand moves may be missed. `blank` is the blank's cell before the first move.
void cut_loops(BlankPath& blank_path, Size size, int blank);

/// Replaces stretches of `window` moves, which overlap by half, by shorter ones where a search of
/// bounded effort finds any. When a limit is reached, the rest of the trail stays as it was.
Counters take_shortcuts(BlankPath& blank_path, Size size, int blank, std::size_t window,
                        const Control& control);

}  // namespace loyd::tiles
