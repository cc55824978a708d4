// Internal. Chooses the tables of a twisty puzzle, from a sample of the search tree.
#pragma once

#include <cstddef>

#include "engine/base/control.hpp"
#include "pdb/twisty/table_plan.hpp"

namespace loyd::twisty {

/// The most look-ups that evaluate one state, over all tables.
inline constexpr std::size_t kMaxViews = 16;

/// Chooses tables of at most `bytes` in all, and builds none. If one table can hold the whole
/// puzzle, it is the only one. The choice depends only on the puzzle and on `bytes`. Throws
/// Fault::stopped at a limit.
[[nodiscard]] Plan select_tables(const DerivedPuzzle& derived, double bytes,
                                 const Control& control);

/// Whether the plan's first table gives the true distance, if Illegal rules are disregarded.
[[nodiscard]] bool is_exact(const Puzzle& puzzle, const Plan& plan);

/// Whether every move leaves some view of the plan's first table at its goal. If all those views
/// have the distance d > 0, a solution then needs d + 1 moves, because its last move does nothing
/// for one.
[[nodiscard]] bool views_cover_moves(const DerivedPuzzle& derived, const Plan& plan);

}  // namespace loyd::twisty
