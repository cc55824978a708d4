// Internal. IDA* with Manhattan distance that moves tiles on one board and undoes the moves.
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

/// The cost of a node, and of starting a search for a shortcut, does not depend on the size of the
/// board. The generic searches copy the board for each node, which is 32 kB at 128x128. This search
/// uses one thread and the single-tile metric.
class InPlaceSearch {
 public:
  /// The path is a BlankPath. If there is no solution, the lower bound says how far the search got.
  using Found = Result<std::uint16_t, int>;

  explicit InPlaceSearch(Size size);

  /// Looks for a shortest solution, and gives up once the bound reaches `shorter_than`.
  [[nodiscard]] Found solve(const TileAtCell& board, int blank_home, int shorter_than,
                            const Limits& limits);

  /// Looks for fewer moves with the effect of part of a BlankPath. `cells` starts with the blank's
  /// cell before the first move.
  [[nodiscard]] Found shortcut(std::span<const std::uint16_t> cells, const Limits& limits);

 private:
  struct Frame {
    PaddedCell blank;
    int estimate;
    int tried;  // How many of the four directions have been tried.
  };

  /// Returns the change in Manhattan distance when the tile at `from` moves to `to`.
  [[nodiscard]] int distance_change(PaddedCell from, PaddedCell to) const;
  Found deepen(PaddedCell blank, int estimate, int shorter_than, const Limits& limits);
  /// Returns true if no path within the result's lower bound is a solution.
  bool run_iteration(Frame root, Found& found, LimitChecker& checker);

  Size size_;
  std::vector<std::uint16_t> padded_cells_;  // Indexed by cell.
  std::vector<std::uint16_t> tile_at_;       // A padded board, which is solved between searches.
  std::vector<Frame> stack_;
};

}  // namespace loyd::tiles
