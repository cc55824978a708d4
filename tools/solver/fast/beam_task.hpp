// Internal. Beam search with any heuristic on single-tile moves.
#pragma once

#include <string_view>

#include "tools/solver/optimal/tile_search.hpp"

namespace loyd::solver {

/// The heuristic that "auto" means to a beam. It does not depend on the tables at hand.
[[nodiscard]] std::string_view beam_heuristic(const tiles::Puzzle& puzzle);

/// It goes to the tuned beam when one model, or the formula, is all that it needs.
[[nodiscard]] TileResult beam_tiles(const TileTask& task, const TileHeuristic& estimate,
                                    const Control& control);

}  // namespace loyd::solver
