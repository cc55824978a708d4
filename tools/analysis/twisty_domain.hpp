// Internal. A twisty puzzle as a plain Domain, whose distances depend on nothing that loyd derives.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/twisty/puzzle.hpp"

namespace loyd::analysis {

class TwistyDomain {
 public:
  using State = twisty::State;
  using Move = std::uint16_t;
  using Cost = int;
  static constexpr bool kUnitCosts = true;

  /// The puzzle must outlive the domain.
  explicit TwistyDomain(const twisty::Puzzle& puzzle) : puzzle_(puzzle) {
    for (const auto [first, orientations] : puzzle.slots()) {
      for (int i = 1; i <= orientations; ++i) {
        next_sticker_.push_back(puzzle.goal()[first + (i % orientations)]);
      }
    }
  }

  [[nodiscard]] const State& goal() const { return puzzle_.goal(); }
  [[nodiscard]] bool is_goal(const State& state) const { return state == goal(); }
  [[nodiscard]] static Cost cost(const State& /*state*/, Move /*move*/) { return 1; }
  [[nodiscard]] bool undoes(Move move, Move last) const {
    return move == puzzle_.inverse_move(last);
  }
  [[nodiscard]] State apply(const State& state, Move move) const {
    return twisty::permuted(state, puzzle_.moves()[move]);
  }
  void for_each_move(const State& state, auto visit) const {
    for (std::size_t move = 0; move < puzzle_.moves().size(); ++move) {
      if (puzzle_.illegal().empty() || puzzle_.is_legal(apply(state, move))) visit(Move(move));
    }
  }

  /// The sticker at a slot's first point decides the other stickers of the slot.
  [[nodiscard]] std::vector<twisty::Point> pack(const State& state) const {
    std::vector<twisty::Point> firsts(puzzle_.slots().size());
    for (std::size_t i = 0; i < firsts.size(); ++i) firsts[i] = state[puzzle_.slots()[i].first];
    return firsts;
  }
  [[nodiscard]] State unpack(const std::vector<twisty::Point>& firsts) const {
    State state;
    state.reserve(puzzle_.points());
    for (std::size_t i = 0; i < firsts.size(); ++i) {
      state.push_back(firsts[i]);
      for (int left = puzzle_.slots()[i].orientations; left > 1; --left) {
        state.push_back(next_sticker_[state.back()]);
      }
    }
    return state;
  }

 private:
  const twisty::Puzzle& puzzle_;
  std::vector<twisty::Point> next_sticker_;  // For each sticker, the next one around its piece.
};

}  // namespace loyd::analysis
