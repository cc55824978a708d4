// Internal. A first solution of any partial problem, which places one tile after another.
#pragma once

#include <optional>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/partial/solvability.hpp"

namespace loyd::partial {

/// Fills the goal's cells from the farthest from the blank's last cell to the nearest, each with
/// the tile that `completion` gives it. A tile that is home is locked as soon as the rest of the
/// problem stays solvable without its cell. Until then, the search for the next tile must bring it
/// home again. That is how the last two tiles of a row come to be placed together, and it serves
/// any shape of locked cells alike.
///
/// The path is in single steps. Returns nothing at a limit of time or memory, or if one search
/// grows too large.
[[nodiscard]] std::optional<tiles::BlankPath> solve_tile_by_tile(const Problem& problem,
                                                                 const Completion& completion,
                                                                 const Limits& limits);

}  // namespace loyd::partial
