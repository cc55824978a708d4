// Internal. The number of boards at each distance from the goal.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::analysis {

/// Gets a distance and its number of boards. Returns whether to go on.
using LayerVisitor = std::function<bool(int, std::uint64_t)>;

/// Throws Fault::limit or Fault::stopped.
void count_tile_layers(const tiles::Puzzle& puzzle, const Control& control,
                       const LayerVisitor& visit);

}  // namespace loyd::analysis
