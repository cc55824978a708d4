// Internal. Trains a model on the solver's own searches, and validates it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::training {

/// The results of the formula and of the trained model on the same held-out boards.
struct Validation {
  static constexpr std::size_t kMostBoards = 128;
  static constexpr std::size_t kWidth = 256;
  static constexpr int kFailed = -1;

  /// For each board, the length of the solution, or kFailed.
  std::vector<int> untrained;
  std::vector<int> trained;

  /// Whether the model solves at least one board and needs no more moves in total than the formula.
  /// If only one of the two fails on a board, the failure counts as twice the other's length.
  [[nodiscard]] bool passed() const;
};

struct TrainingResult {
  learned::Model model;
  Validation validation;
  std::uint64_t games = 0;  ///< The number of training episodes.
  std::uint64_t expanded = 0;
};

/// Starts from the formula's weights. The model depends only on the puzzle, `games` and the seed,
/// unless a time or node limit forces a shorter schedule that leaves room for validation. Throws
/// Fault::input if the board is too large, Fault::limit if there is too little memory, and
/// Fault::stopped if the work is cancelled or the limits leave no room for validation.
[[nodiscard]] TrainingResult learn(const tiles::Puzzle& puzzle, std::uint64_t games,
                                   std::uint64_t seed, const Control& control);

}  // namespace loyd::training
