// Internal. Trains a model on the solver's own games, and checks it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::training {

/// The formula and a model, on the same boards, which training never saw.
struct Validation {
  static constexpr std::size_t kMostBoards = 128;
  static constexpr std::size_t kWidth = 256;
  static constexpr int kFailed = -1;

  /// For each board, the length of the solution, or kFailed.
  std::vector<int> untrained;
  std::vector<int> trained;

  /// Whether the model solves some board, and takes no more moves in all than the formula. A board
  /// that only one of them loses counts as twice the other's length.
  [[nodiscard]] bool passed() const;
};

struct TrainingResult {
  learned::Model model;
  Validation validation;
  std::uint64_t games = 0;  ///< That were played in training.
  std::uint64_t expanded = 0;
};

/// Starts from the formula. The model depends only on the puzzle, the games and the seed, unless
/// the time limit presses: the schedule is squeezed to fit that and the node limit, with room left
/// for the exam. Throws Fault::input for a board that is too large, Fault::limit if the memory is
/// too little, and Fault::stopped if it is cancelled or the limits leave no room for the exam.
[[nodiscard]] TrainingResult learn(const tiles::Puzzle& puzzle, std::uint64_t games,
                                   std::uint64_t seed, const Control& control);

}  // namespace loyd::training
