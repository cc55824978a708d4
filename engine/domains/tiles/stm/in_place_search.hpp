// Internal. IDA* with Manhattan distance that moves tiles on one board and takes the moves back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/limit_checker.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/padded_cell.hpp"

namespace loyd::tiles {

/// A node costs the same on a board of any size, and so does starting a search for a shortcut. The
/// general searches copy a board for each node, which is 32 kB at 128x128. It uses one thread, and
/// single-tile moves.
class InPlaceSearch {
 public:
  /// The path is a trail. Without one, the lower bound says how far the search got.
  using Found = Result<std::uint16_t, int>;

  explicit InPlaceSearch(Size size);

  /// Looks for a shortest solution, and gives up once the bound reaches `shorter_than`.
  [[nodiscard]] Found solve(const TileAtCell& homes, int blank_home, int shorter_than,
                            const Limits& limits);

  /// Looks for fewer moves with the effect of a stretch of a trail. `cells` starts with the blank's
  /// cell before the first move.
  [[nodiscard]] Found shortcut(std::span<const std::uint16_t> cells, const Limits& limits);

 private:
  struct Frame {
    PaddedCell blank;
    int estimate;
    int tried;  // Of the four ways.
  };

  /// By how much the estimate rises if the tile at `from` goes to `to`.
  [[nodiscard]] int rise(PaddedCell from, PaddedCell to) const;
  Found deepen(PaddedCell blank, int estimate, int shorter_than, const Limits& limits);
  /// Returns whether it tried every path within the result's lower bound, and none was a solution.
  bool exhaust(Frame root, Found& found, LimitChecker& checker);
  void clear();

  Size size_;
  std::vector<std::uint16_t> padded_cells_;  // By cell.
  std::vector<std::uint16_t> homes_;  // By spot; 0 in the border. Solved between two searches.
  std::vector<Frame> stack_;
};

}  // namespace loyd::tiles
