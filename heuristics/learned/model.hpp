// Internal. The weights of an evaluator.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::learned {

/// A board's *score* ranks it among boards that are equally far from the start: less is better. It
/// is the sum of its features' weights, plus the output of one hidden layer, if there is one.
///
/// A hidden unit sums its inputs over the board's places, and is cut off below at 0. The blank's
/// cell chooses the weights of the units' outputs.
struct Model {
  static constexpr int kUnits = 32;
  /// What 1 is in `weights` and scores, in `inputs`, and in `outputs`.
  static constexpr int kScoreOne = 256;
  static constexpr int kInputOne = 64;
  static constexpr int kOutputOne = 64;
  static constexpr int kOutputShift = 4;
  static_assert(kInputOne * kOutputOne == kScoreOne << kOutputShift);

  tiles::Puzzle puzzle;
  std::vector<std::int16_t> weights;      ///< By feature.
  std::vector<std::int8_t> inputs = {};   ///< By place and unit. 256 of them fit 16 bits.
  std::vector<std::int8_t> outputs = {};  ///< By the blank's cell and unit.
  /// A board whose score is s above the goal's is about s / `score_per_move` moves from it.
  int score_per_move = kScoreOne;

  [[nodiscard]] bool has_hidden_layer() const { return !inputs.empty(); }

  bool operator==(const Model&) const = default;
};

}  // namespace loyd::learned
