// Internal. Solves any board a row or a column at a time, as people do.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/suboptimal/sub_board.hpp"

namespace loyd::tiles {

struct Reduction {
  /// After so many moves, every tile outside the area is at home.
  struct Stage {
    std::size_t moves;
    Area area;
  };

  BlankPath blank_path;       ///< Of single-tile moves.
  std::vector<Stage> stages;  ///< From the whole disorder down to 2x2.
};

/// For a solvable board. A random n x n one takes about 2 n^3 moves, and time and memory in
/// proportion. Each further step of `lookahead`, from 1, shortens that a little and takes two to
/// three times as long. Gives nothing if it runs out of time or memory, or is cancelled.
[[nodiscard]] std::optional<Reduction> reduce(const Puzzle& puzzle, TileAtCell homes,
                                              int lookahead = 1, Limits limits = {});

}  // namespace loyd::tiles
