// Internal. Improves a network, one round of games at a time.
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

/// The loss is a ranking one: of a lesson's boards, the winner should have the lowest score. Games
/// and gradients are cut up in a fixed way, so the result does not depend on the threads.
class Trainer {
 public:
  static constexpr std::size_t kEpisodesPerRound = 32;

  Trainer(const learned::Model& start, std::uint64_t seed);

  /// About the most memory that one needs.
  [[nodiscard]] static std::size_t bytes(const tiles::Puzzle& puzzle, int threads);

  /// Plays some games with the model as it stands, and learns from them. `progress` runs from 0 to
  /// 1 over the whole training: the steps shrink with it, and the beams widen. Returns the games
  /// without their lessons. Throws Fault::stopped.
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
  std::vector<std::vector<std::uint8_t>> symmetries_;  // Those that keep the blank's home.
  std::vector<std::vector<float>> gradients_;
  std::mt19937_64 random_;
};

}  // namespace loyd::training
