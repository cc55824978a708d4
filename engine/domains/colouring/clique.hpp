// Internal. A large clique, whose size is a lower bound on the colours.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/domains/colouring/core_decomposition.hpp"

namespace loyd::colouring {

/// Branch and bound, with a fixed allowance of work; so a largest clique, except in a graph that is
/// both large and dense. It stops early at `enough` vertices, or at a limit.
[[nodiscard]] std::vector<Vertex> find_clique(const CoreDecomposition& cores, std::size_t enough,
                                              LimitChecker& checker);

}  // namespace loyd::colouring
