#include "engine/domains/tiles/suboptimal/greedy_presort.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "engine/domains/tiles/padded_cell.hpp"

namespace loyd {
namespace {

class Sorter {
 public:
  Sorter(const Puzzle& puzzle, const Homes& homes, int depth)
      : size_(puzzle.size), depth_(depth), homes_(spot_count(size_)), wear_(homes_.size()) {
    for (int cell = 0; cell < size_.cells(); ++cell) {
      homes_[spot_of(size_, cell)] = spot_of(size_, homes[cell]);
      if (homes[cell] == puzzle.blank_home) blank_ = spot_of(size_, cell);
    }
  }

  /// Takes stock between two laps, and returns the Manhattan distance.
  int survey() {
    rows_ = columns_ = {};
    int distance = 0;
    for (int cell = 0; cell < size_.cells(); ++cell) {
      const Spot spot = spot_of(size_, cell);
      rows_[spot_row(spot)] += spot_row(homes_[spot]);
      columns_[spot_column(spot)] += spot_column(homes_[spot]);
      distance += steps_apart(spot, homes_[spot]);
      wear_[spot] = wear_[spot] * 9 / 10;
    }
    for (int i = 0; i + 1 < Size::kMaxSide; ++i) {
      rows_[i] = kUnit * (rows_[i] + rows_[i + 1]) / (2 * size_.width);
      columns_[i] = kUnit * (columns_[i] + columns_[i + 1]) / (2 * size_.height);
    }
    tread_ = 1 + (2 * distance / size_.cells());
    return distance;
  }

  /// Makes the first half of the best run of moves.
  void advance(Trail& trail) {
    best_gain_ = std::numeric_limits<int>::min();
    look(blank_, last_, 0, 0);
    for (int i = 0; i < depth_ / 2; ++i) {
      std::swap(homes_[blank_], homes_[best_[i]]);
      last_ = std::exchange(blank_, best_[i]);
      wear_[blank_] += tread_;
      trail.push_back(cell_of(size_, blank_));
    }
  }

 private:
  static constexpr int kUnit = 16;  // Of gain, for a step that a tile's home lies beyond the mean.
  using Run = std::array<Spot, 12>;

  /// Most tiles near an edge want to leave it, which alone would pin the blank there. So a tile is
  /// measured against the mean home of the two lines that it moves between. Visits wear a cell,
  /// which drives the blank on from a patch that it has sorted.
  [[nodiscard]] int gain(Spot blank, Spot step) const {
    const Spot to = blank + step;
    const Spot first = std::min(blank, to);
    const int beyond = step == 1 || step == -1
                           ? (kUnit * spot_column(homes_[to])) - columns_[spot_column(first)]
                           : (kUnit * spot_row(homes_[to])) - rows_[spot_row(first)];
    return (step < 0 ? beyond : -beyond) - wear_[to];
  }

  void look(Spot blank, Spot last, int made, int gained) {
    for (const Spot step : kSpotSteps) {
      const Spot to = blank + step;
      if (to == last || homes_[to] == 0) continue;
      const int total = gained + gain(blank, step);
      run_[made] = to;
      if (made + 1 < depth_) {
        std::swap(homes_[blank], homes_[to]);
        look(to, blank, made + 1, total);
        std::swap(homes_[blank], homes_[to]);
      } else if (total > best_gain_) {
        best_gain_ = total;
        best_ = run_;
      }
    }
  }

  Size size_;
  int depth_;
  std::vector<std::uint16_t> homes_;  // By spot; 0 in the border.
  std::vector<int> wear_;
  std::array<int, Size::kMaxSide> rows_{};  // The mean home row of each row and the next.
  std::array<int, Size::kMaxSide> columns_{};
  int tread_ = 0;
  Spot blank_ = 0;
  Spot last_ = 0;
  Run run_{};
  Run best_{};
  int best_gain_ = 0;
};

}  // namespace

Trail sort_roughly(const Puzzle& puzzle, const Homes& homes, int depth, const Limits& limits) {
  constexpr int kNearEnough = 3;  // Steps from home, on average.
  constexpr int kMovesAStep = 3;  // What the reduction will take.
  constexpr int kPatience = 8;    // Laps that do not pay.
  const auto lap = static_cast<std::size_t>(puzzle.size.cells());
  Sorter sorter(puzzle, homes, depth);
  Trail trail;
  std::size_t best_moves = 0;
  std::size_t best_total = std::numeric_limits<std::size_t>::max();
  for (bool going = true;;) {
    const auto distance = static_cast<std::size_t>(sorter.survey());
    if (const std::size_t total = trail.size() + (kMovesAStep * distance); total < best_total) {
      best_total = total;
      best_moves = trail.size();
    }
    if (!going || distance <= kNearEnough * lap || trail.size() > best_moves + (kPatience * lap) ||
        8 * (trail.size() + lap) > limits.memory) {
      break;
    }
    const std::size_t end = trail.size() + lap;
    for (int i = 1; going && trail.size() < end; ++i) {
      sorter.advance(trail);
      going = i % 16 != 1 || !limits.reached();
    }
  }
  trail.resize(best_moves);
  return trail;
}

}  // namespace loyd
