// Internal. A model with hand-written features and weights, which needs no training.
#pragma once

#include "heuristics/learned/model.hpp"

namespace loyd::learned {

/// Works for any goal, on boards of up to Features::kMostCells cells. Throws Fault::input for a
/// larger board.
[[nodiscard]] Model formula_model(const tiles::Puzzle& puzzle);

}  // namespace loyd::learned
