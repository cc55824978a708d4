// Internal. A first solution of a large partial problem, from the solver of complete goals.
#pragma once

#include <optional>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/partial/puzzle.hpp"
#include "engine/domains/tiles/partial/solvability.hpp"

namespace loyd::partial {

/// Heads for the completion by `tiles::reduce`, and stops as soon as the goal is met. That is far
/// quicker than `solve_tile_by_tile`, but it also places tiles that the goal ignores. Returns
/// nothing if the instance's region is not a rectangle, or at a limit.
[[nodiscard]] std::optional<tiles::BlankPath> solve_by_reduction(const Problem& problem,
                                                                 const Instance& instance,
                                                                 const Completion& completion,
                                                                 const Limits& limits);

}  // namespace loyd::partial
