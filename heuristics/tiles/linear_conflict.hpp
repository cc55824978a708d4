// Internal. Manhattan distance plus linear conflicts (Hansson, Mayer and Yung, 1992).
#pragma once

#include <array>
#include <cstdint>

#include "heuristics/tiles/manhattan.hpp"

namespace loyd::tiles {

/// Tiles cannot pass each other within a line. Of the tiles in their home row, all but a longest
/// increasing subsequence must leave the row and return, which costs 2 moves each; the same holds
/// for columns. Charging 2 for each inverted pair would overestimate: 3 2 1 needs 4 extra moves,
/// not 6.
class LinearConflict : public PlainStmHeuristic {
 public:
  explicit LinearConflict(const Puzzle& puzzle) : size_(puzzle.size), manhattan_(puzzle) {}

  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    int leavers = 0;
    for (const Axis axis : {kRow, kColumn}) {
      for (int line = 0; line < length(1 - axis); ++line) {
        leavers += must_leave(state, axis, line, state.blank, kNoTile);
      }
    }
    return manhattan_.evaluate(state) + (2 * leavers);
  }

  /// Only the tile's home line can change, and only when the tile enters or leaves it.
  template <int Capacity>
  [[nodiscard]] Value update(Value parent, const TileState<Capacity>& child,
                             const TileMove& move) const {
    const Value moved = manhattan_.update(parent, child, move);
    const Axis axis = at(move.from)[kRow] != at(move.to)[kRow] ? kRow : kColumn;
    const int line = at(move.tile)[axis];
    const bool enters = at(move.to)[axis] == line;
    if (!enters && at(move.from)[axis] != line) return moved;
    const int cell = enters ? move.to : move.from;
    const int change = must_leave(child, axis, line, cell, move.tile) -
                       must_leave(child, axis, line, cell, kNoTile);
    return moved + (2 * (enters ? change : -change));
  }

 private:
  using Axis = int;
  static constexpr Axis kRow = 0;
  static constexpr Axis kColumn = 1;
  static constexpr int kNoTile = -1;

  [[nodiscard]] const Manhattan::Point& at(int cell) const { return manhattan_.point(cell); }
  [[nodiscard]] int length(Axis axis) const { return axis == kRow ? size_.width : size_.height; }

  /// Returns how many tiles would have to leave a line if the cell `special` held `content`. The
  /// blank must not be in any other cell of the line.
  template <int Capacity>
  [[nodiscard]] int must_leave(const TileState<Capacity>& state, Axis axis, int line, int special,
                               int content) const {
    // The least last element of an increasing subsequence of each length.
    std::array<std::uint8_t, Size::kMaxSide> tails;
    int longest = 0;
    int at_home = 0;
    const int stride = axis == kRow ? 1 : size_.width;
    int cell = axis == kRow ? line * size_.width : line;
    for (int i = length(axis); i > 0; --i, cell += stride) {
      const int tile = cell == special ? content : state.board[cell];
      if (tile == kNoTile || at(tile)[axis] != line) continue;
      const int position = at(tile)[1 - axis];
      int run = longest;
      while (run > 0 && tails[run - 1] > position) --run;
      tails[run] = position;
      longest += run == longest ? 1 : 0;
      ++at_home;
    }
    return at_home - longest;
  }

  Size size_;
  Manhattan manhattan_;
};

}  // namespace loyd::tiles
