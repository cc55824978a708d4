// Internal. Collects the moves of a definition, and works out those that depend on others.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/twisty/definition/definition.hpp"

namespace loyd::twisty {

/// A line of a definition that names moves, which may be defined after it.
struct MoveLine {
  std::size_t line = 0;
  std::string text;
};

/// Adds a move that has no permutation yet. Its name decides whether it is a rotation.
void declare_move(Definition& definition, std::string_view name, std::size_t line, bool is_alias);

/// Finds the orbits, and the order and rotation of each move. The moves that have no permutation
/// get theirs from `sequences`, which are in the same order.
void complete_moves(Definition& definition, std::span<const MoveLine> sequences);

/// Every product of the definition's rotations. `line` is that of the command that needs them.
[[nodiscard]] std::vector<Permutation> rotation_group(const Definition& definition,
                                                      std::size_t line);

/// Refuses ksolve's forbidden pairs and groups, unless some optimal solution always avoids them.
void check_forbidden(const Definition& definition, std::span<const MoveLine> pairs,
                     std::span<const MoveLine> groups);

}  // namespace loyd::twisty
