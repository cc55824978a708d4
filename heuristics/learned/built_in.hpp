// Internal. The models that are part of the library.
#pragma once

#include <cstdint>
#include <span>

#include "engine/domains/tiles/board.hpp"

namespace loyd::learned {

/// The bytes of a model's file, for a goal with the blank in a corner; none if the size has none.
[[nodiscard]] std::span<const std::uint8_t> built_in_model(Size size);

}  // namespace loyd::learned
