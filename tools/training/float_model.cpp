#include "tools/training/float_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace loyd::training {
namespace {

constexpr std::size_t kUnitCount = learned::Model::kUnits;
using UnitValues = std::array<float, kUnitCount>;

/// Passing `values` by value tells the compiler that the arrays do not overlap, so it vectorises
/// the loop.
void add_units(UnitValues values, float* to) {
#pragma GCC unroll 64
  for (std::size_t i = 0; i < kUnitCount; ++i) values[i] += to[i];
  std::ranges::copy(values, to);
}

template <class Whole>
std::vector<Whole> round_all(std::span<const float> values, float one) {
  std::vector<Whole> whole(values.size());
  std::ranges::transform(values, whole.begin(), [one](float value) {
    return static_cast<Whole>((value * one) + std::copysign(0.5F, value));
  });
  return whole;
}

template <class Whole>
constexpr float largest(float one) {
  return std::numeric_limits<Whole>::max() / one;
}

}  // namespace

FloatModel::FloatModel(const learned::Model& start, std::uint64_t seed)
    : features_(start.puzzle),
      weight_sharing_(features_),
      inputs_(features_.count()),
      outputs_(inputs_ + (kUnitCount * features_.cells() * features_.cells())),
      families_(outputs_ + (kUnitCount * features_.cells())),
      parameters_(families_ + weight_sharing_.families),
      mean_(size()),
      mean_square_(size()) {
  for (std::size_t i = 0; i < inputs_; ++i) {
    parameters_[i] = static_cast<float>(start.weights[i]) / learned::Model::kScoreOne;
  }
  std::mt19937_64 random(seed);
  constexpr float kInputSpread = 0.05F;
  constexpr float kFirstOutput = 0.2F;
  for (std::size_t i = inputs_; i < outputs_; ++i) {
    parameters_[i] = kInputSpread * ((static_cast<float>(random() >> 48) / 32768) - 1);
  }
  for (std::size_t i = outputs_; i < families_; ++i) {
    parameters_[i] = i % 2 == 0 ? kFirstOutput : -kFirstOutput;
  }
}

void FloatModel::forward(const std::uint8_t* board, ForwardPass& pass) const {
  pass.board = board;
  pass.features.clear();
  float score = 0;
  features_.for_each(board, [&](int feature) {
    pass.features.push_back(feature);
    score += parameters_[feature];
  });
  UnitValues sums{};
  for (int cell = 0; cell < features_.cells(); ++cell) {
    if (board[cell] == features_.puzzle().blank_home) pass.blank = cell;
    const float* const row =
        &parameters_[inputs_ + (features_.place(cell, board[cell]) * kUnitCount)];
#pragma GCC unroll 64
    for (std::size_t i = 0; i < kUnitCount; ++i) sums[i] += row[i];
  }
  const float* const outputs = &parameters_[outputs_ + (pass.blank * kUnitCount)];
  for (std::size_t i = 0; i < kUnitCount; ++i) pass.units[i] = std::max(sums[i], 0.0F);
  for (std::size_t i = 0; i < kUnitCount; ++i) score += pass.units[i] * outputs[i];
  pass.score = score;
}

void FloatModel::add_gradient(const ForwardPass& pass, float factor,
                              std::span<float> gradient) const {
  for (const int feature : pass.features) gradient[feature] += factor;
  const std::size_t outputs = outputs_ + (pass.blank * kUnitCount);
  UnitValues of_outputs;
  UnitValues of_inputs;
  for (std::size_t i = 0; i < kUnitCount; ++i) {
    of_outputs[i] = factor * pass.units[i];
    of_inputs[i] = factor * parameters_[outputs + i] * static_cast<float>(pass.units[i] > 0);
  }
  add_units(of_outputs, &gradient[outputs]);
  for (int cell = 0; cell < features_.cells(); ++cell) {
    add_units(of_inputs,
              &gradient[inputs_ + (features_.place(cell, pass.board[cell]) * kUnitCount)]);
  }
}

void FloatModel::descend(std::span<std::vector<float>> gradients, float rate) {
  ++steps_;
  std::vector<float>& sum = gradients.front();
  for (std::vector<float>& part : gradients.subspan(1)) {
    for (std::size_t i = 0; i < size(); ++i) sum[i] += part[i];
    std::ranges::fill(part, 0.0F);
  }
  for (std::size_t i = 0; i < weight_sharing_.family.size(); ++i) {
    const int family = weight_sharing_.family[i];
    if (family != 0) sum[families_ + family] += sum[i / WeightSharing::kFamiliesEach];
  }
  // A weight also receives the updates of its families, so its own learning rate is lower.
  constexpr float kOwnShare = 0.6F;
  constexpr float kInputDecay = 0.2F;
  step(0, inputs_, sum.data(), rate * kOwnShare, 1);
  step(inputs_, outputs_, sum.data(), rate, 1 - (rate * kInputDecay));
  step(outputs_, families_, sum.data(), rate, 1);
  step(families_ + 1, size(), sum.data(), rate, 0);
  for (std::size_t i = 0; i < weight_sharing_.family.size(); ++i) {
    parameters_[i / WeightSharing::kFamiliesEach] +=
        parameters_[families_ + weight_sharing_.family[i]];
  }
  std::ranges::fill(sum, 0.0F);

  const auto confine = [&](std::size_t begin, std::size_t end, float limit) {
    for (float& value : std::span(parameters_).first(end).subspan(begin)) {
      value = std::min(std::max(value, -limit), limit);
    }
  };
  confine(0, inputs_, largest<std::int16_t>(learned::Model::kScoreOne));
  confine(inputs_, outputs_, largest<std::int8_t>(learned::Model::kInputOne));
  confine(outputs_, families_, largest<std::int8_t>(learned::Model::kOutputOne));
}

void FloatModel::step(std::size_t begin, std::size_t end, const float* gradient, float rate,
                      float keep) {
  constexpr float kMeanMemory = 0.9F;
  constexpr float kSquareMemory = 0.999F;
  constexpr float kTiny = 1e-20F;  // Keeps a mean that gets no gradient from becoming subnormal.
  constexpr float kFloor = 0.1F;   // Adam's epsilon, which damps the updates of rare features.
  const auto age = static_cast<float>(steps_);
  const float mean_scale = rate / (1 - std::pow(kMeanMemory, age));
  const float square_scale = 1 / (1 - std::pow(kSquareMemory, age));
  for (std::size_t i = begin; i < end; ++i) {
    mean_[i] += (1 - kMeanMemory) * (gradient[i] + kTiny - mean_[i]);
    mean_square_[i] +=
        (1 - kSquareMemory) * ((gradient[i] * gradient[i]) + kTiny - mean_square_[i]);
    parameters_[i] = (keep * parameters_[i]) -
                     (mean_scale * mean_[i] / (std::sqrt(square_scale * mean_square_[i]) + kFloor));
  }
}

learned::Model FloatModel::rounded() const {
  const std::span<const float> all = parameters_;
  return {.puzzle = features_.puzzle(),
          .weights = round_all<std::int16_t>(all.first(inputs_), learned::Model::kScoreOne),
          .inputs = round_all<std::int8_t>(all.first(outputs_).subspan(inputs_),
                                           learned::Model::kInputOne),
          .outputs = round_all<std::int8_t>(all.first(families_).subspan(outputs_),
                                            learned::Model::kOutputOne)};
}

}  // namespace loyd::training
