// Plain, slow answers about multi-tile moves and about all solutions. They share no search code
// with the engine.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "tests/support/truth.hpp"

namespace loyd::test {

/// One move: the board that it makes, and the tiles that it slides.
struct PlainMove {
  Tiles board;
  Tiles slid;
};

/// In the reading order of the cells that the blank goes to.
std::vector<PlainMove> plain_moves(Size size, const Tiles& board, Metric metric);

/// The boards around a goal, by breadth-first search.
class Exhaustive {
 public:
  struct Known {
    int distance;
    std::uint64_t solutions;
  };

  std::map<Tiles, Known> boards;

  Exhaustive(const Board& goal, Metric metric, int depth = 1000);

  /// Every optimal solution, as the tiles that slide, in the order of `plain_moves`.
  [[nodiscard]] std::vector<Tiles> solutions(const Tiles& board) const;
  /// About `count` boards, evenly spread, and one of the furthest.
  [[nodiscard]] std::vector<Tiles> sample(std::size_t count) const;

 private:
  Size size_;
  Metric metric_;
  Tiles furthest_;
};

/// The multi-tile length of a solution that is given as the tiles that slide.
int count_slides(Board board, const Tiles& tiles);

}  // namespace loyd::test
