// Internal. Trains a network, one round of episodes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "tools/training/episode.hpp"
#include "tools/training/float_model.hpp"

namespace loyd::training {

/// Minimises a ranking loss: among an example's boards, the board on the solution path should have
/// the lowest score. Episodes and gradients are split in a fixed way, so the result does not depend
/// on the number of threads.
class Trainer {
 public:
  static constexpr std::size_t kEpisodesPerRound = 32;

  Trainer(const learned::Model& start, std::uint64_t seed);

  /// Estimates a trainer's peak memory.
  [[nodiscard]] static std::size_t bytes(const tiles::Puzzle& puzzle, int threads);

  /// Runs `games` episodes with the current model, and trains on their examples. `progress` rises
  /// from 0 to 1 over the whole training; as it rises, the learning rate falls and the beams widen.
  /// Returns the episodes without their examples. Throws Fault::stopped.
  std::vector<Episode> round(std::size_t games, double progress, const Control& control);

  [[nodiscard]] learned::Model model() const { return network_.rounded(); }

 private:
  struct TrainingExample {
    const std::uint8_t* boards;
    std::size_t symmetry;
  };

  void accumulate_gradient(std::span<const TrainingExample> examples,
                           std::span<float> gradient) const;

  FloatModel network_;
  std::size_t cells_;
  std::vector<std::vector<std::uint8_t>> symmetries_;  // The symmetries that fix the blank's home.
  std::vector<std::vector<float>> gradients_;
  std::mt19937_64 random_;
};

}  // namespace loyd::training
