// Internal. Generates training examples from the solver's own searches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::training {

/// Returns a uniformly random board among those that can reach the goal.
[[nodiscard]] tiles::TileAtCell random_solvable_board(const tiles::Puzzle& puzzle,
                                                      std::mt19937_64& random);

/// One beam search of a random board.
struct Episode {
  /// The training examples, one for each depth. An example is the board on the solution path,
  /// followed by negative examples drawn from the beam at that depth. A failed search gives no
  /// examples.
  std::vector<std::uint8_t> examples;
  int length = 0;
  bool won = false;
  std::uint64_t expanded = 0;
};

struct EpisodeBatch {
  std::size_t games = 1;
  std::uint64_t first_seed = 0;  ///< Each episode takes the next seed.
  std::size_t width = 1;
  int negatives = 0;
};

/// Each episode runs on one thread with an equal share of the node limit. Throws Fault::stopped.
[[nodiscard]] std::vector<Episode> play_episodes(const learned::Evaluator& evaluator,
                                                 const EpisodeBatch& batch, const Control& control);

}  // namespace loyd::training
