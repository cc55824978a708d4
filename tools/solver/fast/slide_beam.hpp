// Internal. Beam search in the multi-tile metric, guided by an evaluator of the single-tile metric.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/puzzle.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::learned {

/// On a larger board, the beam is too slow to finish within a usual time limit.
inline constexpr int kMaxSlideBeamCells = 100;

/// Each layer is one multi-tile move deeper, so the beam favours long slides that bring many tiles
/// nearer to their homes. A narrow beam may stagnate until a limit ends it. The path has the
/// blank's cell after each multi-tile move.
[[nodiscard]] Result<std::uint16_t, int> slide_beam(const Evaluator& evaluator,
                                                    const tiles::TileAtCell& start,
                                                    std::size_t width, const Control& control);

}  // namespace loyd::learned
