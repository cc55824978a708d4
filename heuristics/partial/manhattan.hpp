// Internal. Manhattan distance for identical tiles and partial goals.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"

namespace loyd::partial {

/// A *boundary* lies between two adjacent columns or rows. The goal says how many tiles of a class
/// must end on each side of it, so the tiles that one side has too many must cross it. The sum over
/// the classes and the boundaries bounds the steps along each axis. For a tile that is alone in its
/// class, that sum is its Manhattan distance.
class Manhattan {
 public:
  /// The steps that tiles must make along rows, and along columns.
  using Steps = std::array<int, 2>;

  explicit Manhattan(const Puzzle& puzzle);

  [[nodiscard]] Steps evaluate(const State& state) const;

  /// Updates `steps` for a tile that is about to slide. `class_cells` are those of its class.
  void slide(Steps& steps, int tile_class, std::span<const std::uint8_t> class_cells, int from,
             int to) const {
    const int axis = lines_[from][0] != lines_[to][0] ? 0 : 1;
    const int boundary = std::max(lines_[from][axis], lines_[to][axis]);
    int before = 0;
    for (const int cell : class_cells) before += lines_[cell][axis] < boundary ? 1 : 0;
    const Quota quota = quotas_[(tile_class * boundaries_) + boundary];
    steps[axis] += quota.crossings(before + (to < from ? 1 : -1)) - quota.crossings(before);
  }

  /// The moves that those steps take, and that the blank needs to reach one of its homes.
  [[nodiscard]] int moves(Steps steps, int blank) const {
    if (metric_ == Metric::stm) return std::max(steps[0] + steps[1], blank_distances_[blank]);
    const int slides = ((steps[0] + longest_slide_[0] - 1) / longest_slide_[0]) +
                       ((steps[1] + longest_slide_[1] - 1) / longest_slide_[1]);
    return std::max(slides, std::min(blank_distances_[blank], 1));
  }

  /// A single-tile move takes the blank to a cell of the other colour of a chessboard. If all the
  /// blank's homes have one colour, then all solutions have the same parity.
  [[nodiscard]] bool fixes_parity() const { return fixes_parity_; }
  /// Raises a lower bound on the moves of a solution to that parity, if there is one.
  [[nodiscard]] int with_parity(int bound, int blank) const {
    return fixes_parity_ ? bound + ((bound ^ blank_distances_[blank]) & 1) : bound;
  }

  [[nodiscard]] int lower_bound(const State& state) const {
    return with_parity(moves(evaluate(state), state.back()), state.back());
  }
  [[nodiscard]] std::size_t bytes() const { return quotas_.size() * sizeof(Quota); }

 private:
  /// The fewest and the most tiles of a class that may end before a boundary.
  struct Quota {
    std::int16_t least = 0;
    std::int16_t most = 0;

    [[nodiscard]] int crossings(int before) const {
      return std::max(least - before, 0) + std::max(before - most, 0);
    }
  };

  /// For each boundary, how many of the cells are before it.
  [[nodiscard]] std::vector<int> counts_before(std::span<const Cell> cells) const;

  Metric metric_;
  // Columns are numbered first, and rows follow. Boundary b is just before line b.
  int columns_;
  int boundaries_;
  std::vector<std::array<std::uint8_t, 2>> lines_;  // Each cell's column and row.
  std::vector<int> class_sizes_;
  std::vector<Quota> quotas_;  // Indexed by class and boundary.
  std::vector<int> blank_distances_;
  Steps longest_slide_;
  bool fixes_parity_;
};

}  // namespace loyd::partial
