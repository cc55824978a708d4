// Internal. The number of tiles that are not at home.
#pragma once

#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

class Misplaced : public PlainStmHeuristic {
 public:
  explicit Misplaced(const Puzzle& puzzle) : cells_(puzzle.size.cells()) {}

  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    int count = 0;
    for (int cell = 0; cell < cells_; ++cell) {
      if (cell != state.blank && state.board[cell] != cell) ++count;
    }
    return count;
  }

  template <int Capacity>
  [[nodiscard]] static Value update(Value parent, const TileState<Capacity>& /*child*/,
                                    const TileMove& move) {
    return parent + (move.from == move.tile ? 1 : 0) - (move.to == move.tile ? 1 : 0);
  }

 private:
  int cells_;
};

}  // namespace loyd::tiles
