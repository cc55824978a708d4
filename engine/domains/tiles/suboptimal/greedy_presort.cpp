#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "engine/domains/tiles/padded_cell.hpp"
#include "engine/domains/tiles/suboptimal/methods.hpp"

namespace loyd::tiles {
namespace {

class Presorter {
 public:
  Presorter(const Puzzle& puzzle, const TileAtCell& board, int depth)
      : size_(puzzle.size),
        depth_(depth),
        tile_at_(padded_board(size_, board)),
        visit_penalty_(tile_at_.size()),
        blank_(to_padded_cell(size_, puzzle.blank_cell(board))) {
    assert(depth >= 2 && std::cmp_less_equal(depth, sequence_.size()));
  }

  /// Updates the statistics between two passes, and returns the Manhattan distance.
  int update_statistics() {
    rows_ = columns_ = {};
    int distance = 0;
    for (int cell = 0; cell < size_.cells(); ++cell) {
      const PaddedCell padded = to_padded_cell(size_, cell);
      rows_[padded_row(padded)] += padded_row(tile_at_[padded]);
      columns_[padded_column(padded)] += padded_column(tile_at_[padded]);
      distance += steps_apart(padded, tile_at_[padded]);
      visit_penalty_[padded] = visit_penalty_[padded] * 9 / 10;
    }
    for (int i = 0; i + 1 < Size::kMaxSide; ++i) {
      rows_[i] = kUnit * (rows_[i] + rows_[i + 1]) / (2 * size_.width);
      columns_[i] = kUnit * (columns_[i] + columns_[i + 1]) / (2 * size_.height);
    }
    penalty_per_visit_ = 1 + (2 * distance / size_.cells());
    return distance;
  }

  /// Makes the first half of the best sequence of `depth_` moves.
  void advance(BlankPath& blank_path) {
    best_gain_ = std::numeric_limits<int>::min();
    look_ahead(blank_, last_, 0, 0);
    for (int i = 0; i < depth_ / 2; ++i) {
      std::swap(tile_at_[blank_], tile_at_[best_[i]]);
      last_ = std::exchange(blank_, best_[i]);
      visit_penalty_[blank_] += penalty_per_visit_;
      blank_path.push_back(cell_of(size_, blank_));
    }
  }

 private:
  // The gain for each step by which a tile's home lies beyond the mean.
  static constexpr int kUnit = 16;
  using MoveSequence = std::array<PaddedCell, 12>;

  /// Most tiles near an edge belong farther from it, which would trap the blank at the edge. A tile
  /// is therefore measured against the mean home of the two lines between which it moves. Each
  /// visit also adds a penalty to a cell, which drives the blank away from an area that it has
  /// already sorted.
  [[nodiscard]] int gain(PaddedCell blank, PaddedCell step) const {
    const PaddedCell to = blank + step;
    const PaddedCell first = std::min(blank, to);
    const int beyond = step == 1 || step == -1
                           ? (kUnit * padded_column(tile_at_[to])) - columns_[padded_column(first)]
                           : (kUnit * padded_row(tile_at_[to])) - rows_[padded_row(first)];
    return (step < 0 ? beyond : -beyond) - visit_penalty_[to];
  }

  void look_ahead(PaddedCell blank, PaddedCell last, int made, int gained) {
    for (const PaddedCell step : kPaddedSteps) {
      const PaddedCell to = blank + step;
      if (to == last || tile_at_[to] == 0) continue;
      const int total = gained + gain(blank, step);
      sequence_[made] = to;
      if (made + 1 < depth_) {
        std::swap(tile_at_[blank], tile_at_[to]);
        look_ahead(to, blank, made + 1, total);
        std::swap(tile_at_[blank], tile_at_[to]);
      } else if (total > best_gain_) {
        best_gain_ = total;
        best_ = sequence_;
      }
    }
  }

  Size size_;
  int depth_;
  std::vector<std::uint16_t> tile_at_;  // Indexed by PaddedCell, with 0 in the border.
  std::vector<int> visit_penalty_;
  // The mean home row of the tiles in each row and the next.
  std::array<int, Size::kMaxSide> rows_{};
  std::array<int, Size::kMaxSide> columns_{};
  int penalty_per_visit_ = 0;
  PaddedCell blank_;
  PaddedCell last_ = 0;
  MoveSequence sequence_{};
  MoveSequence best_{};
  int best_gain_ = 0;
};

}  // namespace

BlankPath greedy_presort(const Puzzle& puzzle, const TileAtCell& board, int depth,
                         const Limits& limits) {
  constexpr int kNearEnough = 3;  // The mean number of steps from home at which to stop.
  // The moves that the reduction will need for each step of distance.
  constexpr int kMovesPerStep = 3;
  constexpr int kPatience = 8;  // The passes without improvement after which to stop.
  const auto pass_moves = static_cast<std::size_t>(puzzle.size.cells());
  Presorter sorter(puzzle, board, depth);
  BlankPath blank_path;
  std::size_t best_moves = 0;
  std::size_t best_total = std::numeric_limits<std::size_t>::max();
  for (bool going = true;;) {
    const auto distance = static_cast<std::size_t>(sorter.update_statistics());
    if (const std::size_t total = blank_path.size() + (kMovesPerStep * distance);
        total < best_total) {
      best_total = total;
      best_moves = blank_path.size();
    }
    if (!going || distance <= kNearEnough * pass_moves ||
        blank_path.size() > best_moves + (kPatience * pass_moves) ||
        8 * (blank_path.size() + pass_moves) > limits.memory) {
      break;
    }
    const std::size_t end = blank_path.size() + pass_moves;
    for (int i = 1; going && blank_path.size() < end; ++i) {
      sorter.advance(blank_path);
      going = i % 16 != 1 || !limits.reached();
    }
  }
  blank_path.resize(best_moves);
  return blank_path;
}

}  // namespace loyd::tiles
