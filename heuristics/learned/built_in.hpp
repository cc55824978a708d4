// Internal. The models that are part of the library.
#pragma once

#include <cstdint>
#include <span>

#include "engine/domains/tiles/board.hpp"

namespace loyd::learned {

/// Returns the file of the built-in model for this size, or nothing if there is no such model. The
/// built-in models are for a goal with the blank in a corner.
[[nodiscard]] std::span<const std::uint8_t> built_in_model(Size size);

}  // namespace loyd::learned
