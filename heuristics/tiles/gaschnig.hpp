// Internal. Gaschnig's heuristic (1979): the moves needed if any tile could jump to the blank.
#pragma once

#include <bitset>

#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

/// Each misplaced tile needs one jump. Each cycle of the permutation that does not hold the blank
/// needs one more jump to enter it. A move can split or join cycles, so the value is not updated
/// incrementally.
class Gaschnig : public PlainStmHeuristic {
 public:
  explicit Gaschnig(const Puzzle& puzzle) : cells_(puzzle.size.cells()) {}

  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    std::bitset<Capacity> seen;
    const auto cycle_length = [&](int cell) {
      int length = 0;
      for (; !seen[cell]; cell = state.board[cell], ++length) seen[cell] = true;
      return length;
    };
    int jumps = cycle_length(state.blank) - 1;
    for (int cell = 0; cell < cells_; ++cell) {
      if (const int length = cycle_length(cell); length > 1) jumps += length + 1;
    }
    return jumps;
  }

  template <int Capacity>
  [[nodiscard]] Value update(Value /*parent*/, const TileState<Capacity>& child,
                             const TileMove& /*move*/) const {
    return evaluate(child);
  }

 private:
  int cells_;
};

}  // namespace loyd::tiles
