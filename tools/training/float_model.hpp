// Internal. A model in floating point, which can be trained.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/evaluator.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::training {

using learned::Evaluator, learned::Features, learned::Model;

/// Each feature belongs to a few *families*, such as all the position features at one distance from
/// home, or all the pair features that are equal under a symmetry. Training updates a family as a
/// whole as well as each member, so a rare feature learns from similar ones. A finished model does
/// not store the families.
struct WeightSharing {
  static constexpr std::size_t kFamiliesEach = 3;

  std::size_t families = 0;
  std::vector<int> family;  ///< kFamiliesEach entries for each feature, where 0 means no family.

  /// Throws Fault::stopped at a limit.
  WeightSharing(const Features& features, const Limits& limits);
};

/// The parameters are a Model's weights, inputs and outputs, in one array. Scores are natural
/// logarithms of odds.
class FloatModel {
 public:
  /// The activations from scoring one board, which `add_gradient` needs.
  struct ForwardPass {
    const std::uint8_t* board = nullptr;
    int blank = 0;
    std::vector<int> features;
    std::array<float, Model::kUnits> units{};
    float score = 0;
  };

  /// Takes the weights of `start`, and adds a small random hidden layer. Throws Fault::stopped at a
  /// limit.
  FloatModel(const Model& start, std::uint64_t seed, const Limits& limits = {});

  [[nodiscard]] std::size_t size() const { return parameters_.size(); }

  void forward(const std::uint8_t* board, ForwardPass& pass) const;
  /// Adds `factor` times the gradient of the pass's score.
  void add_gradient(const ForwardPass& pass, float factor, std::span<float> gradient) const;

  /// Takes one step of Adam (Kingma and Ba, 2015) with the sum of `gradients`, and then zeroes
  /// them. The parameters are clamped to the range that a Model can hold.
  void descend(std::span<std::vector<float>> gradients, float rate);

  [[nodiscard]] Model rounded() const;

 private:
  /// Multiplies the parameters from `begin` to `end` by `keep`, and applies the Adam update to
  /// them.
  void step(std::size_t begin, std::size_t end, const float* gradient, float rate, float keep);

  Features features_;
  WeightSharing weight_sharing_;
  std::size_t inputs_;  // This and the next two are offsets into `parameters_`.
  std::size_t outputs_;
  std::size_t families_;  // A family's parameter holds only its latest update.
  std::vector<float> parameters_;
  std::vector<float> mean_;  // Adam's first moment; the second follows.
  std::vector<float> mean_square_;
  int steps_ = 0;
};

}  // namespace loyd::training
