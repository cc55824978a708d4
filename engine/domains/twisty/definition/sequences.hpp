// Internal. Applies the move sequences that users write, as scrambles and as solutions.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "engine/domains/twisty/definition/named_puzzle.hpp"

namespace loyd::twisty {

/// The position that the turns make of the goal. They need not be allowed moves.
[[nodiscard]] TwistyPosition position_after(const NamedPuzzle& named, std::span<const Turn> turns);

struct SolutionCheck {
  /// The solution as allowed moves, up to the error if there is one. Each costs 1, so the size of
  /// this list is the solution's cost: `U2` is two moves in the quarter-turn metric.
  MoveList moves;
  std::size_t length = 0;  ///< The number of moves as they were written.
  bool solves = false;
  std::string error;  ///< It names the first unknown, disallowed or illegal move, or is empty.
};

[[nodiscard]] SolutionCheck check_solution(const NamedPuzzle& named, const Stickers& start,
                                           std::string_view solution);

}  // namespace loyd::twisty
