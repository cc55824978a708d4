// Internal. A model in floating point, which can be trained.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "heuristics/learned/features.hpp"
#include "heuristics/learned/model.hpp"
#include "tools/training/weight_sharing.hpp"

namespace loyd::training {

/// Its parameters are a Model's weights, inputs and outputs, in one array. A score of 1 stands for
/// odds of e to 1.
class FloatModel {
 public:
  /// What scoring one board leaves for `add_gradient`.
  struct ForwardPass {
    const std::uint8_t* board = nullptr;
    int blank = 0;
    std::vector<int> features;
    std::array<float, learned::Model::kUnits> units{};
    float score = 0;
  };

  /// Takes the weights of `start`, and adds a small random hidden layer.
  FloatModel(const learned::Model& start, std::uint64_t seed);

  [[nodiscard]] std::size_t size() const { return parameters_.size(); }

  void forward(const std::uint8_t* board, ForwardPass& pass) const;
  /// Adds `factor` times the gradient of the pass's score.
  void add_gradient(const ForwardPass& pass, float factor, std::span<float> gradient) const;

  /// One step of Adam (Kingma and Ba, 2015) down the sum of `gradients`, which it sets to zero.
  /// Parameters stay within what a Model can hold.
  void descend(std::span<std::vector<float>> gradients, float rate);

  [[nodiscard]] learned::Model rounded() const;

 private:
  /// The parameters from `begin` to `end` shrink to `keep` of themselves, and take a step.
  void step(std::size_t begin, std::size_t end, const float* gradient, float rate, float keep);

  learned::Features features_;
  WeightSharing weight_sharing_;
  std::size_t inputs_;  // Where they start.
  std::size_t outputs_;
  std::size_t families_;  // These hold only the last step of each family.
  std::vector<float> parameters_;
  std::vector<float> mean_;  // Of recent gradients.
  std::vector<float> mean_square_;
  int steps_ = 0;
};

}  // namespace loyd::training
