// Internal. The structure of a twisty puzzle: what the search needs of it, without any names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/domains/twisty/permutation.hpp"

namespace loyd::twisty {

inline constexpr std::size_t kMaxPoints = 4096;
inline constexpr std::size_t kMaxMoves = 255;  ///< Each power of a move counts as one.

/// Moves, as indexes into `Puzzle::moves`.
using MoveList = std::vector<std::uint16_t>;

/// The colour of the sticker at each point, as the definition numbers the colours. Identical pieces
/// have the same colours, and a piece whose orientation is ignored has one colour on all sides.
using Stickers = std::vector<std::uint16_t>;

/// The colour of the sticker at each point. A colour is named by its least point in the goal.
using State = std::vector<Point>;

/// The place of one piece. Its points are consecutive, and a twist of the piece shifts them
/// cyclically.
struct Slot {
  Point first = 0;
  std::uint16_t orientations = 1;
};

/// No move may bring a sticker of this colour to this point.
struct IllegalSticker {
  Point point = 0;
  std::uint16_t colour = 0;
};

class Puzzle {
 public:
  /// The slots cover the points in order. The moves differ from each other and from the identity,
  /// and include the inverse of each move. Every move costs 1.
  Puzzle(std::vector<Slot> slots, std::vector<Permutation> moves, Stickers solved,
         const std::vector<IllegalSticker>& illegal = {});

  [[nodiscard]] std::size_t points() const { return goal_.size(); }
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] const std::vector<Permutation>& moves() const { return moves_; }
  [[nodiscard]] std::uint16_t inverse_move(std::size_t move) const { return inverses_[move]; }
  [[nodiscard]] const Stickers& solved() const { return solved_; }
  /// The goal as a state, which is also the colouring of the points that it cannot tell apart.
  [[nodiscard]] const State& goal() const { return goal_; }
  /// Two points have one colour here if moves can bring a sticker from one to the other.
  [[nodiscard]] const Colouring& orbits() const { return orbits_; }
  /// Two points have one colour here if they belong to one slot.
  [[nodiscard]] const Colouring& slot_of() const { return slot_of_; }
  /// The colours in this list are those of a State.
  [[nodiscard]] const std::vector<IllegalSticker>& illegal() const { return illegal_; }
  /// A hash of the slots, the moves, the solved stickers and the Illegal rules.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  /// Returns nothing if the stickers are not those of the goal, orbit by orbit. No moves solve such
  /// a position.
  [[nodiscard]] std::optional<State> state_of(const Stickers& stickers) const;
  [[nodiscard]] Stickers stickers_of(const State& state) const { return permuted(solved_, state); }
  [[nodiscard]] bool is_legal(const State& state) const;
  /// Whether the moves lead from the state to the goal, and each leaves a legal state.
  [[nodiscard]] bool solves(State state, std::span<const std::uint16_t> path) const;
  /// The moves that undo `path`.
  [[nodiscard]] MoveList reversed(std::span<const std::uint16_t> path) const;
  /// Replaces neighbouring moves by a single move or by none, wherever that does the same.
  [[nodiscard]] MoveList simplified(std::span<const std::uint16_t> path) const;
  /// Divides the moves into runs, and gives each move the first move of its run. The results of two
  /// moves of a run are one move apart, as those of the powers of a face turn are.
  [[nodiscard]] MoveList cliques() const;

 private:
  /// The least point of an orbit at which the goal has this colour.
  [[nodiscard]] std::optional<Point> home_of(std::uint16_t colour, Point orbit) const;

  struct Home {
    Point orbit;
    std::uint16_t colour;
    Point point;

    auto operator<=>(const Home&) const = default;
  };

  std::vector<Slot> slots_;
  std::vector<Permutation> moves_;
  MoveList inverses_;
  Stickers solved_;
  Colouring orbits_;
  Colouring slot_of_;
  State goal_;
  std::vector<Home> homes_;  // It is sorted.
  std::vector<IllegalSticker> illegal_;
  std::uint64_t digest_ = 0;
};

}  // namespace loyd::twisty
