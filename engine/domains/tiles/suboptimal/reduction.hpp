// Internal. Solves a board of any size by *reduction*: one row or column at a time, as people do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/puzzle.hpp"
#include "engine/domains/tiles/symmetry.hpp"

namespace loyd::tiles {

/// Rows [top, bottom) of columns [left, right).
struct Area {
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;

  [[nodiscard]] Size size() const { return {right - left, bottom - top}; }
  /// Adds `margin` cells on each side, without leaving a board of size `within`.
  [[nodiscard]] Area widened(int margin, Size within) const {
    return {std::max(top - margin, 0), std::max(left - margin, 0),
            std::min(bottom + margin, within.height), std::min(right + margin, within.width)};
  }

  bool operator==(const Area&) const = default;
};

/// Returns the smallest rectangle that contains the blank's home and every misplaced tile.
[[nodiscard]] Area unsolved_area(const Puzzle& puzzle, const TileAtCell& tile_at);

struct SubBoard {
  Puzzle puzzle;
  TileAtCell tile_at;
  std::vector<std::uint16_t> outer;  ///< Maps each cell to its cell on the whole board.

  /// `area` must contain the board's unsolved area. It is transformed by `view`, whose size is
  /// ignored. If both sides of the area are at least 2, the sub-board is solvable exactly when the
  /// whole board is.
  SubBoard(const Puzzle& whole, const TileAtCell& board, Area area, Symmetry view = {});

  /// Appends a path on this sub-board to a path on the whole board.
  void extend(BlankPath& whole, const BlankPath& part) const {
    for (const std::uint16_t cell : part) whole.push_back(outer[cell]);
  }
};

struct Reduction {
  /// After `moves` moves, every tile outside `area` is at home.
  struct Stage {
    std::size_t moves;
    Area area;
  };

  BlankPath blank_path;       ///< In single-tile moves.
  std::vector<Stage> stages;  ///< From the whole unsolved area down to 2x2.
};

/// The board must be solvable. A random n x n board takes about 2 n^3 moves, with time and memory
/// in proportion. `lookahead` is at least 1; each further step shortens the solution a little and
/// takes two to three times as long. Returns nothing if time or memory runs out, or if the work is
/// cancelled.
[[nodiscard]] std::optional<Reduction> reduce(const Puzzle& puzzle, TileAtCell tile_at,
                                              int lookahead = 1, Limits limits = {});

}  // namespace loyd::tiles
