// Internal. The sliding-tile Domain in the single-tile metric (STM).
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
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
      : Puzzle(puzzle), neighbours_(size.cells()), onward_(size.cells() * kPairsPerCell) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      for (const Direction direction : kDirections) {
        if (!can_step(size, cell, direction)) continue;
        Neighbours& adjacent = neighbours_[cell];
        adjacent.cells[adjacent.count++] = cell + offset(size, direction);
      }
      const auto neighbours = std::span(neighbours_[cell].cells).first(neighbours_[cell].count);
      for (const int before : neighbours) {
        std::uint64_t& list = onward_[pair_index(cell, before)];
        for (const int neighbour : neighbours) {
          if (neighbour != before) list = (list << 16) | (neighbour + 1);
        }
      }
    }
    goal_ = state(solved_board(size));
  }

  [[nodiscard]] State state(const TileAtCell& board) const {
    return {PackedBoard<Capacity>(board), static_cast<std::uint16_t>(blank_cell(board))};
  }
  [[nodiscard]] const State& goal() const { return goal_; }

  [[nodiscard]] static PackedBoard<Capacity> pack(const State& state) { return state.board; }
  [[nodiscard]] State unpack(const PackedBoard<Capacity>& board) const {
    return {board, static_cast<std::uint16_t>(board.find(blank_home))};
  }

  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    const Neighbours& adjacent = neighbours_[state.blank];
    for (int i = 0; i < adjacent.count; ++i) {
      const std::uint16_t from = adjacent.cells[i];
      visit(Move{static_cast<std::uint16_t>(state.board[from]), from, state.blank});
    }
  }

  /// The moves that do not undo `last`, in reverse order.
  template <class Visit>
  void for_each_onward_move(const State& state, const Move& last, Visit visit) const {
    std::uint64_t list = onward_[pair_index(state.blank, last.to)];
    do {
      const auto from = static_cast<std::uint16_t>(list - 1);
      visit(Move{static_cast<std::uint16_t>(state.board[from]), from, state.blank});
    } while ((list >>= 16) != 0);
  }

  [[nodiscard]] State apply(State state, const Move& move) const {
    assert(move.to == state.blank && state.board[move.from] == move.tile);
    state.board.exchange(move.from, move.to, move.tile ^ blank_home);
    return {std::move(state.board), move.from};
  }

  [[nodiscard]] static Cost cost(const State& /*state*/, const Move& /*move*/) { return 1; }
  [[nodiscard]] bool is_goal(const State& state) const { return state.board == goal_.board; }
  [[nodiscard]] static bool undoes(const Move& move, const Move& last) {
    return move.from == last.to;
  }

 private:
  static constexpr int kPairsPerCell = Capacity <= 32 ? Capacity : 4;

  /// Gives an index to each pair of the blank's cell and its previous cell.
  static constexpr std::size_t pair_index(std::size_t cell, std::size_t before) {
    if constexpr (kPairsPerCell == Capacity) return (cell * kPairsPerCell) + before;
    return (cell * kPairsPerCell) + (before + 1 >= cell) + (before > cell) + (before > cell + 1);
  }

  struct Neighbours {
    std::array<std::uint16_t, 4> cells{};
    int count = 0;
  };

  std::vector<Neighbours> neighbours_;
  // For each such pair, the cells that the blank may move to next, plus 1, in 16 bits each.
  std::vector<std::uint64_t> onward_;
  State goal_;
};

/// The base of a heuristic for the single-tile metric whose value is its estimate.
struct PlainStmHeuristic {
  using Value = int;
  [[nodiscard]] static int estimate(Value value) { return value; }
  [[nodiscard]] static bool admissible(const Puzzle& puzzle) {
    return puzzle.metric == Metric::stm;
  }
};

}  // namespace loyd::tiles
