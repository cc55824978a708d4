// Internal. A model with precomputed tables that score a move without making the move.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "heuristics/learned/features.hpp"
#include "heuristics/learned/model.hpp"
#include "heuristics/learned/vector_ops.hpp"

namespace loyd::learned {

/// Scores boards incrementally; see Features for the terms. A move changes the position features of
/// two cells, the pair features that those cells form with the ten cells around them, and perhaps
/// the conflicts of one line. For each of the ten cells, one table entry holds the change to all of
/// that cell's pairs. Threads may share an evaluator.
class Evaluator {
 public:
  static constexpr int kAround = 10;

  /// One move of the blank, from a given cell in a given direction.
  struct Step {
    int target = -1;  ///< The moving tile's cell, or -1 if the move leaves the board.
    /// The surrounding cells. The blank's cell replaces any that is off the board.
    std::array<std::uint8_t, kAround> around{};
  };

  /// The part of a move's effect that depends only on which tile moves.
  struct Effect {
    Rank rank = 0;
    std::uint32_t pair_row = 0;     ///< An offset into `pair_changes()`.
    std::uint8_t displacement = 0;  ///< The tile's displacement after the move.
    std::int8_t distance = 0;       ///< The change in Manhattan distance.
    LineChange line_change = LineChange::none;
  };

  explicit Evaluator(Model model);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] const tiles::Puzzle& puzzle() const { return model_.puzzle; }
  /// The memory of the model and of its larger tables.
  [[nodiscard]] std::size_t bytes() const;

  /// Computes the score from scratch.
  [[nodiscard]] int score(const std::uint8_t* board) const;
  [[nodiscard]] HiddenUnits sums(const std::uint8_t* board) const;
  [[nodiscard]] int goal_score() const { return goal_score_; }
  /// Converts the score to a number of moves. The result is 0 only for the goal.
  [[nodiscard]] int moves(const std::uint8_t* board) const;

  [[nodiscard]] const Step& step(int blank, Direction direction) const {
    return steps_[index(blank, direction)];
  }
  /// The result is indexed by the moving tile.
  [[nodiscard]] const Effect* effects(int blank, Direction direction) const {
    return &effects_[index(blank, direction) * features_.cells()];
  }
  /// What a move adds to the sums of the hidden units, indexed by the moving tile.
  [[nodiscard]] const HiddenUnits* shifts(int blank, Direction direction) const {
    return &shifts_[index(blank, direction) * features_.cells()];
  }
  [[nodiscard]] const HiddenUnits& outputs(int blank) const { return outputs_[blank]; }
  [[nodiscard]] const Crossing& crossing(int blank, Direction direction) const {
    return crossings_[index(blank, direction)];
  }

  [[nodiscard]] const std::int16_t* pair_changes() const { return pair_changes_.data(); }
  [[nodiscard]] static int pair_change(const std::int16_t* row, const std::uint8_t* displacements,
                                       const Step& step) {
    int change = 0;
#pragma GCC unroll 10
    for (std::size_t i = 0; i < kAround; ++i) {
      change += (row + (i * Features::kDisplacements))[displacements[step.around[i]]];
    }
    return change;
  }

 private:
  static constexpr std::size_t kPairRow = std::size_t{kAround} * Features::kDisplacements;

  struct Keys {
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> tiles;
  };

  static std::size_t index(int blank, Direction direction) {
    return (blank * kDirections.size()) + static_cast<int>(direction);
  }
  void add_pair_rows(Direction direction);
  void add_step(int blank, Direction direction, const Keys& keys);
  [[nodiscard]] Crossing crossing_of(Axis axis, int blank, int target) const;

  Model model_;
  Features features_;
  std::vector<Step> steps_;
  std::vector<Effect> effects_;
  std::vector<HiddenUnits> shifts_;
  std::vector<HiddenUnits> outputs_;
  std::vector<Crossing> crossings_;
  // Indexed by pair row, surrounding cell, and that cell's displacement.
  std::vector<std::int16_t> pair_changes_;
  int goal_score_ = 0;
};

}  // namespace loyd::learned
