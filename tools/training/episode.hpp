// Internal. The solver's own games, as lessons for a model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::training {

/// Each board that can reach the goal is equally likely.
[[nodiscard]] tiles::TileAtCell random_solvable_board(const tiles::Puzzle& puzzle,
                                                      std::mt19937_64& random);

/// One beam search of a random board.
struct Episode {
  /// A *lesson* is the board that led to the goal from some depth, and then some *rivals*, drawn
  /// from the rest of the beam at that depth. A game that was lost teaches none.
  std::vector<std::uint8_t> examples;
  int length = 0;
  bool won = false;
  std::uint64_t expanded = 0;
};

struct EpisodeBatch {
  std::size_t games = 1;
  std::uint64_t first_seed = 0;  ///< Each game takes the next.
  std::size_t width = 1;
  int negatives = 0;
};

/// Each game runs on one thread, and has an equal part of the node limit. Throws Fault::stopped.
[[nodiscard]] std::vector<Episode> play_episodes(const learned::Evaluator& evaluator,
                                                 const EpisodeBatch& batch, const Control& control);

}  // namespace loyd::training
