// Internal. Shortens a path of single-tile moves without changing its effect on the board.
#pragma once

#include <cstddef>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::tiles {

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
