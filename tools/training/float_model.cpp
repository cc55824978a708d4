#include "tools/training/float_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <random>

#include "engine/base/limit_checker.hpp"

namespace loyd::training {
namespace {

using Offset = Features::Offset;
// A kind of similarity, followed by the values that the members share.
using SharingKey = std::array<int, 7>;

enum Similarity : std::uint8_t {
  kNoFamily,
  kSameSteps,
  kSameShape,
  kSameStepsAndHome,
  kAnyConflict,
  kSameTurned,
  kSameDifference,
  kSameWithBlank,
};

/// Returns the canonical form of three offsets under reflection and rotation.
SharingKey canonical_key(Similarity similarity, std::array<Offset, 3> offsets) {
  SharingKey least{similarity + 1};
  for (int turn = 0; turn < 8; ++turn) {
    SharingKey sharing_key{similarity};
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const int rows = (turn & 1) != 0 ? -offsets[i].rows : offsets[i].rows;
      const int columns = (turn & 2) != 0 ? -offsets[i].columns : offsets[i].columns;
      sharing_key[1 + (2 * i)] = (turn & 4) != 0 ? columns : rows;
      sharing_key[2 + (2 * i)] = (turn & 4) != 0 ? rows : columns;
    }
    least = std::min(least, sharing_key);
  }
  return least;
}

std::array<SharingKey, WeightSharing::kFamiliesEach> sharing_keys_of_pair(Offset step, int first,
                                                                          int second) {
  const Offset back{-step.rows, -step.columns};
  const Offset a = Features::offset_of(first);
  const Offset b = Features::offset_of(second);
  if (first == Features::kBlankDisplacement) return {canonical_key(kSameWithBlank, {step, b})};
  if (second == Features::kBlankDisplacement) return {canonical_key(kSameWithBlank, {back, a})};
  return {
      std::min(canonical_key(kSameTurned, {step, a, b}), canonical_key(kSameTurned, {back, b, a})),
      canonical_key(kSameDifference, {step, Offset{b.rows - a.rows, b.columns - a.columns}})};
}

constexpr std::size_t kUnitCount = Model::kUnits;
using UnitValues = std::array<float, kUnitCount>;

/// Passing `values` by value tells the compiler that the arrays do not overlap, so it vectorises
/// the loop.
void add_units(UnitValues values, float* to) {
#pragma GCC unroll 64
  for (std::size_t i = 0; i < kUnitCount; ++i) values[i] += to[i];
  std::ranges::copy(values, to);
}

template <class Integer>
std::vector<Integer> round_all(std::span<const float> values, float one) {
  std::vector<Integer> rounded(values.size());
  std::ranges::transform(values, rounded.begin(), [one](float value) {
    return static_cast<Integer>((value * one) + std::copysign(0.5F, value));
  });
  return rounded;
}

template <class Integer>
constexpr float largest(float one) {
  return std::numeric_limits<Integer>::max() / one;
}

}  // namespace

WeightSharing::WeightSharing(const Features& features, const Limits& limits)
    : family(features.count() * kFamiliesEach) {
  std::map<SharingKey, int> numbers{{{kNoFamily}, 0}};
  LimitChecker checker(limits);
  const auto enter = [&](int feature, const std::array<SharingKey, kFamiliesEach>& sharing_keys) {
    constexpr std::uint64_t kWorkPerFeature = 64;
    checker.spend(kWorkPerFeature);
    for (std::size_t i = 0; i < kFamiliesEach; ++i) {
      family[(feature * kFamiliesEach) + i] =
          numbers.emplace(sharing_keys[i], numbers.size()).first->second;
    }
  };
  const tiles::Puzzle& puzzle = features.puzzle();
  for (int tile = 0; tile < features.cells(); ++tile) {
    for (int cell = 0; tile != puzzle.blank_home && cell < features.cells(); ++cell) {
      const int steps = puzzle.size.distance(cell, tile);
      enter(features.position(cell, tile),
            {SharingKey{kSameSteps, steps},
             canonical_key(kSameShape, {features.offset_between(cell, tile)}),
             SharingKey{kSameStepsAndHome, steps, puzzle.size.distance(tile, puzzle.blank_home)}});
    }
  }
  for (int line = 0; line < puzzle.size.width + puzzle.size.height; ++line) {
    enter(features.conflict(tiles::Axis::row, 0) + line, {SharingKey{kAnyConflict}});
  }
  for (std::size_t pairing = 0; pairing < Features::kPairings.size(); ++pairing) {
    for (int first = 0; first < Features::kDisplacements; ++first) {
      for (int second = 0; second < Features::kDisplacements; ++second) {
        enter(features.pair(pairing, first, second),
              sharing_keys_of_pair(Features::kPairings[pairing], first, second));
      }
    }
  }
  families = numbers.size();
}

FloatModel::FloatModel(const Model& start, std::uint64_t seed, const Limits& limits)
    : features_(start.puzzle),
      weight_sharing_(features_, limits),
      inputs_(features_.count()),
      outputs_(inputs_ + (kUnitCount * features_.cells() * features_.cells())),
      families_(outputs_ + (kUnitCount * features_.cells())),
      parameters_(families_ + weight_sharing_.families),
      mean_(size()),
      mean_square_(size()) {
  for (std::size_t i = 0; i < inputs_; ++i) {
    parameters_[i] = static_cast<float>(start.weights[i]) / Model::kScoreOne;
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
        &parameters_[inputs_ + (features_.position(cell, board[cell]) * kUnitCount)];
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
              &gradient[inputs_ + (features_.position(cell, pass.board[cell]) * kUnitCount)]);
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

  const auto clamp_range = [&](std::size_t begin, std::size_t end, float limit) {
    for (float& value : std::span(parameters_).first(end).subspan(begin)) {
      value = std::min(std::max(value, -limit), limit);
    }
  };
  clamp_range(0, inputs_, largest<std::int16_t>(Model::kScoreOne));
  clamp_range(inputs_, outputs_, largest<std::int8_t>(Model::kInputOne));
  clamp_range(outputs_, families_, largest<std::int8_t>(Model::kOutputOne));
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

Model FloatModel::rounded() const {
  const std::span<const float> all = parameters_;
  return {
      .puzzle = features_.puzzle(),
      .weights = round_all<std::int16_t>(all.first(inputs_), Model::kScoreOne),
      .inputs = round_all<std::int8_t>(all.first(outputs_).subspan(inputs_), Model::kInputOne),
      .outputs = round_all<std::int8_t>(all.first(families_).subspan(outputs_), Model::kOutputOne)};
}

}  // namespace loyd::training
