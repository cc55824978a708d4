// Internal. Solves a board whose goal is partial, or that has locked tiles.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/domains/tiles/partial/solvability.hpp"
#include "tools/solver/partial/complete_subproblem.hpp"
#include "tools/solver/partial/partial_tables.hpp"

namespace loyd::solver {

[[nodiscard]] inline bool is_partial(const SolveOptions& options) {
  return partial::is_partial(options.goal, options.lock);
}

/// Throws Fault::input if the options ask for something that only a complete goal has.
void check_partial_options(const SolveOptions& options);

/// It is made for one board, and refers to its arguments.
class PartialSolver {
 public:
  /// Throws Fault::input, naming the tile, if the board does not fit the goal or the lock.
  PartialSolver(Solver& solver, const Board& board, const SolveOptions& options);

  /// These behave as the members of Solver do.
  [[nodiscard]] Solution solve(Checkpointer* checkpointer) const;
  [[nodiscard]] int estimate() const;

  // The board must be solvable for the remaining functions.

  [[nodiscard]] int manhattan_distance() const {
    return partial::Manhattan(instance_.puzzle).lower_bound(instance_.start);
  }
  /// The ordinary board that is solved in this board's place, if there is one.
  [[nodiscard]] std::optional<CompleteSubproblem> complete_subproblem() const {
    return CompleteSubproblem::of(board_, instance_, options_);
  }
  /// Throws Fault::input if the board is too large to have tables.
  [[nodiscard]] std::shared_ptr<PartialTables> tables() const;

 private:
  [[nodiscard]] std::string why_unsolvable() const;

  Solver& solver_;
  const Board& board_;
  const SolveOptions& options_;
  partial::Problem problem_;
  std::optional<partial::Completion> completion_;
  partial::Instance instance_;
};

}  // namespace loyd::solver
