// Internal. The algorithms that store nodes, with any heuristic, on multi-tile moves.
#pragma once

#include "loyd/tools/solver/tile_search.hpp"

namespace loyd {

/// As `search_tiles`, with a path of slides. With a single-tile heuristic, no solution is called
/// optimal.
[[nodiscard]] TileResult search_slides(const TileTask& task, const TileEstimate& estimate,
                                       const Control& control);

}  // namespace loyd
