// Internal. Decides without a search whether a board can reach a partial goal around locked cells.
#pragma once

#include <optional>
#include <span>

#include "engine/domains/tiles/partial/block_tree.hpp"

namespace loyd::partial {

/// An arrangement of all the tiles that meets the goal.
using Completion = Origins;

/// Returns a completion that some sequence of moves reaches, or nothing if there is none. For each
/// cell in which the blank may end, it asks whether each Block can be permuted to meet the goal.
[[nodiscard]] std::optional<Completion> find_completion(const Problem& problem);

/// Throws as `Problem::of` does.
[[nodiscard]] bool is_solvable(const Board& board, const Goal& goal, std::span<const Tile> lock);

}  // namespace loyd::partial
