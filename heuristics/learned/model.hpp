// Internal. The weights of a learned evaluation function.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::learned {

/// A board's *score* ranks it among the boards of one beam layer, and lower is better. The score is
/// the sum of the weights of the board's features, plus the output of the hidden layer if the model
/// has one.
///
/// A hidden unit is a ReLU over the board's position features. The blank's cell selects which
/// output weights the units have.
struct Model {
  static constexpr int kUnits = 32;
  /// Fixed-point scales: the integers that represent 1.0 in `weights` and scores, in `inputs`, and
  /// in `outputs`.
  static constexpr int kScoreOne = 256;
  static constexpr int kInputOne = 64;
  static constexpr int kOutputOne = 64;
  static constexpr int kOutputShift = 4;
  static_assert(kInputOne * kOutputOne == kScoreOne << kOutputShift);

  tiles::Puzzle puzzle;
  std::vector<std::int16_t> weights;  ///< Indexed by feature.
  /// Indexed by position feature and unit. A sum of 256 inputs fits in 16 bits.
  std::vector<std::int8_t> inputs = {};
  std::vector<std::int8_t> outputs = {};  ///< Indexed by the blank's cell and unit.
  /// A board whose score exceeds the goal's by s is about s / `score_per_move` moves from the goal.
  int score_per_move = kScoreOne;

  [[nodiscard]] bool has_hidden_layer() const { return !inputs.empty(); }

  bool operator==(const Model&) const = default;
};

/// Returns a model with hand-written weights, which needs no training and suits any goal. Throws
/// Fault::input for a board of more than Features::kMostCells cells.
[[nodiscard]] Model formula_model(const tiles::Puzzle& puzzle);

}  // namespace loyd::learned
