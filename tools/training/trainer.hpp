// Internal. Trains a model on examples from the solver's own searches, one round at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/evaluator.hpp"
#include "tools/training/float_model.hpp"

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
  bool solved = false;
  std::uint64_t expanded = 0;
};

struct EpisodeBatch {
  std::size_t count = 1;
  std::uint64_t first_seed = 0;  ///< Each episode takes the next seed.
  std::size_t width = 1;
  int negatives = 0;
};

/// Each episode runs on one thread with an equal share of the node limit. Throws Fault::stopped.
[[nodiscard]] std::vector<Episode> run_episodes(const Evaluator& evaluator,
                                                const EpisodeBatch& batch, const Control& control);

/// Minimises a ranking loss: among an example's boards, the board on the solution path should have
/// the lowest score. Episodes and gradients are split in a fixed way, so the result does not depend
/// on the number of threads.
class Trainer {
 public:
  static constexpr std::size_t kEpisodesPerRound = 32;

  /// Throws Fault::stopped at a limit.
  Trainer(const Model& start, std::uint64_t seed, const Limits& limits = {});

  /// Estimates a trainer's peak memory.
  [[nodiscard]] static std::size_t bytes(const tiles::Puzzle& puzzle, int threads);

  /// Runs `count` episodes with the current model, and trains on their examples. `progress` rises
  /// from 0 to 1 over the whole training; as it rises, the learning rate falls and the beams widen.
  /// Returns the episodes without their examples. Throws Fault::stopped.
  std::vector<Episode> round(std::size_t count, double progress, const Control& control);

  [[nodiscard]] Model model() const { return model_.rounded(); }

 private:
  struct TrainingExample {
    const std::uint8_t* boards;
    std::size_t symmetry;
  };

  void accumulate_gradient(std::span<const TrainingExample> examples,
                           std::span<float> gradient) const;

  FloatModel model_;
  std::size_t cells_;
  std::vector<std::vector<std::uint8_t>> symmetries_;  // The symmetries that fix the blank's home.
  std::vector<std::vector<float>> gradients_;
  std::mt19937_64 random_;
};

}  // namespace loyd::training
