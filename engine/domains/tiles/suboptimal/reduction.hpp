// Internal. Solves a board of any size by *reduction*: one row or column at a time, as people do.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/suboptimal/sub_board.hpp"

namespace loyd::tiles {

struct Reduction {
  /// After `moves` moves, every tile outside `area` is at home.
  struct Stage {
    std::size_t moves;
    Area area;
  };

  BlankPath blank_path;       ///< In single-tile moves.
  std::vector<Stage> stages;  ///< From the whole unsolved area down to 2x2.
};

/// The board must be solvable. A random n x n board takes about 2 n^3 moves, with time and memory
/// in proportion. `lookahead` is at least 1; each further step shortens the solution a little and
/// takes two to three times as long. Returns nothing if time or memory runs out, or if the work is
/// cancelled.
[[nodiscard]] std::optional<Reduction> reduce(const Puzzle& puzzle, TileAtCell homes,
                                              int lookahead = 1, Limits limits = {});

}  // namespace loyd::tiles
