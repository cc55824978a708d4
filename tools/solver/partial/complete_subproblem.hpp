// Internal. A partial problem that amounts to a smaller board with a complete goal.
#pragma once

#include <optional>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// If the cells that are not locked form a rectangle, and the goal leaves no choice in it, the
/// rectangle is a board with a complete goal. It then gets the additive tables, which are far
/// stronger. That is the usual case in the last phase of a solve.
struct CompleteSubproblem {
  Board board;
  /// The options for `board`. They lack the callback `on_solution`, and `known_tiles`.
  SolveOptions options;
  /// The tile of the whole board for each tile of `board`.
  std::vector<Tile> outer_tiles;

  /// Returns nothing if the problem, which is solvable, is of another kind.
  static std::optional<CompleteSubproblem> of(const Board& whole, const partial::Instance& instance,
                                              const SolveOptions& options);

  /// Turns a solution of `board` into one of the whole board.
  [[nodiscard]] Solution outer(Solution solution) const;
  /// Turns legal moves of the whole board into moves of `board`.
  [[nodiscard]] std::vector<Tile> inner(std::vector<Tile> tiles) const;
};

}  // namespace loyd::solver
