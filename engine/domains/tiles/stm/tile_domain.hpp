// Internal. The sliding-tile Domain in the single-tile metric (STM).
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/packed_board.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

template <int Capacity>
struct TileState {
  PackedBoard<Capacity> board;
  std::uint16_t blank = 0;  ///< The blank's cell.

  bool operator==(const TileState&) const = default;
};

/// Moves are listed in the order of the blank's direction: up, left, right, down.
template <int Capacity>
class TileDomain : public Puzzle {
 public:
  using State = TileState<Capacity>;
  using Move = TileMove;
  using Cost = int;
  static constexpr bool kUnitCosts = true;

  using Onward = TileDomain;

  explicit TileDomain(const Puzzle& puzzle)
      : Puzzle(puzzle), around_(size.cells()), onward_(size.cells() * kWays) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      for (const Direction direction : kDirections) {
        if (!can_step(size, cell, direction)) continue;
        Around& around = around_[cell];
        around.cells[around.count++] = cell + offset(size, direction);
      }
      const auto neighbours = std::span(around_[cell].cells).first(around_[cell].count);
      for (const int before : neighbours) {
        std::uint64_t& list = onward_[way(cell, before)];
        for (const int neighbour : neighbours) {
          if (neighbour != before) list = (list << 16) | (neighbour + 1);
        }
      }
    }
    TileAtCell solved(size.cells());
    std::iota(solved.begin(), solved.end(), 0);
    goal_ = state(solved);
  }

  [[nodiscard]] State state(const TileAtCell& homes) const {
    const auto blank = std::ranges::find(homes, blank_home) - homes.begin();
    return {PackedBoard<Capacity>(homes), static_cast<std::uint16_t>(blank)};
  }
  [[nodiscard]] const State& goal() const { return goal_; }

  [[nodiscard]] static PackedBoard<Capacity> pack(const State& state) { return state.board; }
  [[nodiscard]] State unpack(const PackedBoard<Capacity>& board) const {
    return {board, static_cast<std::uint16_t>(board.find(blank_home))};
  }

  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    const Around& around = around_[state.blank];
    for (int i = 0; i < around.count; ++i) {
      const std::uint16_t from = around.cells[i];
      visit(Move{static_cast<std::uint16_t>(state.board[from]), from, state.blank});
    }
  }

  /// The moves that do not undo `last`, in reverse order.
  template <class Visit>
  void for_each_onward_move(const State& state, const Move& last, Visit visit) const {
    std::uint64_t list = onward_[way(state.blank, last.to)];
    do {
      const auto from = static_cast<std::uint16_t>(list - 1);
      visit(Move{static_cast<std::uint16_t>(state.board[from]), from, state.blank});
    } while ((list >>= 16) != 0);
  }

  [[nodiscard]] State apply(State state, const Move& move) const {
    state.board.exchange(move.from, move.to, move.tile ^ blank_home);
    return {std::move(state.board), move.from};
  }

  [[nodiscard]] static Cost cost(const State& /*state*/, const Move& /*move*/) { return 1; }
  [[nodiscard]] bool is_goal(const State& state) const { return state.board == goal_.board; }
  [[nodiscard]] static bool undoes(const Move& move, const Move& last) {
    return move.from == last.to;
  }

 private:
  static constexpr int kWays = Capacity <= 32 ? Capacity : 4;

  /// Gives an index to each pair of the blank's cell and its previous cell.
  static constexpr std::size_t way(std::size_t cell, std::size_t before) {
    if constexpr (kWays == Capacity) return (cell * kWays) + before;
    return (cell * kWays) + (before + 1 >= cell) + (before > cell) + (before > cell + 1);
  }

  struct Around {
    std::array<std::uint16_t, 4> cells{};
    int count = 0;
  };

  std::vector<Around> around_;
  // For each such pair, the cells that the blank may move to next, plus 1, in 16 bits each.
  std::vector<std::uint64_t> onward_;
  State goal_;
};

}  // namespace loyd::tiles
