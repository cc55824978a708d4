// Internal. An evaluator that needs no training.
#pragma once

#include "heuristics/learned/model.hpp"

namespace loyd::learned {

/// For any goal, and any size that Features serves. Throws Fault::input for a larger one.
[[nodiscard]] Model formula_model(const tiles::Puzzle& puzzle);

}  // namespace loyd::learned
