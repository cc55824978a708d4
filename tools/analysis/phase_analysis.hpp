// Internal. Splits a solve into its phases, and compares each with the shortest way to play it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tools/analysis/phases.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::analysis {

/// A phase ends with the first move after which the board meets the phase's goal.
struct PlayedPhase : Phase {
  Board start;
  std::vector<bool> locked;  ///< For each cell, whether an earlier phase or the user has locked it.
  std::vector<Tile> tiles;   ///< The user's steps.
  int length = 0;            ///< Their number in the metric.
  bool is_finished = false;
  bool moves_locked_tiles = false;
  Solution best = {};  ///< It starts from `start`, and moves no locked tile.

  /// The moves beyond the best solution. If that is not proved shortest, the true loss may be more.
  [[nodiscard]] std::optional<int> loss() const {
    return is_finished && best.solved() ? std::optional(length - best.length) : std::nullopt;
  }
  [[nodiscard]] bool is_decided() const {
    return best.status == Status::optimal || best.status == Status::unsolvable;
  }
};

struct PhaseAnalysis {
  PhaseMethod method = PhaseMethod::rows;
  Metric metric = Metric::stm;
  /// If the moves stop short of the goal, the last of these is unfinished. The list is empty if
  /// loyd was to find the method, and the board has only one phase.
  std::vector<PlayedPhase> phases;
};

/// `tiles` are legal steps from `board`. The time limit is for all the phases, and the node limit
/// for each. Throws Fault::input if a listed goal does not fit the board.
[[nodiscard]] PhaseAnalysis analyze_phases(Solver& solver, const Board& board,
                                           std::span<const Tile> tiles, const PhaseChoice& choice,
                                           const SolveOptions& options);

}  // namespace loyd::analysis
