// Internal. The best that is known of one board: its shortest solution so far, and a lower bound.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <string>
#include <string_view>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"

namespace loyd::solver {

class Incumbent {
 public:
  static constexpr int kNoLength = std::numeric_limits<int>::max();

  /// Starts with the bound that needs no search: linear conflicts, or the slide bound.
  Incumbent(const tiles::Puzzle& its_puzzle, tiles::TileAtCell its_board);

  const tiles::Puzzle puzzle;
  const tiles::TileAtCell board;
  const int blank;
  Counters counters;  ///< They count all the work on the board.
  std::function<void()> on_shorter;

  /// Keeps a solution of single-tile steps if it is the shortest yet, in the puzzle's metric.
  bool offer(tiles::BlankPath blank_path, std::string_view algorithm, std::string_view heuristic);
  void raise_lower_bound(int bound);

  [[nodiscard]] bool found() const { return length_ != kNoLength; }
  [[nodiscard]] bool optimal() const { return lower_bound_ >= length_; }
  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int lower_bound() const { return lower_bound_; }
  [[nodiscard]] const tiles::BlankPath& blank_path() const { return blank_path_; }
  /// These two name the search that found the solution.
  [[nodiscard]] const std::string& algorithm() const { return algorithm_; }
  [[nodiscard]] const std::string& heuristic() const { return heuristic_; }

  /// Whether the solution is optimal, or a limit has been reached.
  [[nodiscard]] bool should_stop(const Control& control) const {
    return optimal() || control.limits.reached(counters.expanded);
  }
  /// Cuts `control`, which limits all the work on the board, to a share of what remains.
  [[nodiscard]] Control share_of(Control control, double share) const;
  /// Adjusts `control` for a search that counts its nodes from 0.
  [[nodiscard]] Control remaining(Control control) const {
    control.limits.nodes -= std::min(control.limits.nodes, counters.expanded);
    return control;
  }

 private:
  tiles::BlankPath blank_path_;
  int length_ = kNoLength;
  int lower_bound_;
  std::string algorithm_;
  std::string heuristic_;
};

}  // namespace loyd::solver
