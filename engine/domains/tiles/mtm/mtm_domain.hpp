// Internal. The sliding-tile Domain in the multi-tile metric (MTM).
#pragma once

#include <cstdint>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

/// The largest board that is searched in the multi-tile metric.
inline constexpr int kMaxMtmCells = 16;

/// Throws Fault::input for a board that is too large for its metric.
inline void check_metric(Size size, Metric metric) {
  if (metric == Metric::stm || size.cells() <= kMaxMtmCells) return;
  throw Error(Fault::input, "the metric mtm serves boards of up to 16 cells, and this one is " +
                                size.to_string() + "; solve --fast serves every size");
}

/// A *slide* is a multi-tile move: the blank goes to any other cell of its row or column, and the
/// tiles in between shift by one cell. In its TileMove, `from` is the blank's new cell, `tile` is
/// the tile that was there, and `to` is the blank's old cell. Moves are listed in the reading order
/// of `from`.
class MtmDomain : public TileDomain<kMaxMtmCells> {
 public:
  explicit MtmDomain(const Puzzle& puzzle)
      : TileDomain({puzzle.size, puzzle.blank_home, Metric::mtm}) {}

  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    for_each_in_line(size, state.blank, [&](int from) {
      const auto cell = static_cast<std::uint16_t>(from);
      visit(Move{static_cast<std::uint16_t>(state.board[cell]), cell, state.blank});
    });
  }

  /// Makes a slide one tile at a time, and calls `visit(state after, single-tile move)` for each.
  template <class Visit>
  State apply(State state, const Move& move, Visit visit) const {
    const int step = step_towards(size, move.to, move.from);
    for (int blank = state.blank; blank != move.from; blank += step) {
      const auto from = static_cast<std::uint16_t>(blank + step);
      const Move single{static_cast<std::uint16_t>(state.board[from]), from, state.blank};
      state = TileDomain::apply(state, single);
      visit(state, single);
    }
    return state;
  }
  [[nodiscard]] State apply(const State& state, const Move& move) const {
    return apply(state, move, [](const State&, const Move&) {});
  }

  /// Two consecutive slides along the same axis are equivalent to one slide or to none.
  [[nodiscard]] bool undoes(const Move& move, const Move& last) const {
    return (size.row(move.from) == size.row(move.to)) == (size.row(last.from) == size.row(last.to));
  }
};

}  // namespace loyd::tiles
