// Internal. Colourings of one part of a twisty puzzle, from which abstractions are put together.
#pragma once

#include <bitset>
#include <cstddef>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/domains/twisty/derived_puzzle.hpp"
#include "heuristics/twisty/state_counter.hpp"

namespace loyd::twisty {

/// Colourings that a subgroup of the symmetries keeps. Each gives one colour to the points that
/// some of the moves can exchange, and to those that the goal does not tell apart. Its abstract
/// goal is thus the subgroup of those moves, as in the tables of Thistlethwaite, Kociemba and Reid.
/// Each of `rounds` adds the moves in one random order.
[[nodiscard]] std::vector<Colouring> subgroup_colourings(const DerivedPuzzle& derived,
                                                         const Subgroup& symmetries,
                                                         std::size_t rounds, Random& random);

/// Orbits of pieces that some symmetries exchange, with colourings that those symmetries keep.
class Component {
 public:
  struct Option {
    Colouring colours;  ///< It colours the positions in `points()`.
    double states;
    std::size_t colour_count;
    std::bitset<kMaxMoves> idle_moves;  ///< The moves that do not change the abstract goal.
  };

  /// Divides the moving pieces of a puzzle. The components refer to `derived` and `counter`.
  [[nodiscard]] static std::vector<Component> all(const DerivedPuzzle& derived,
                                                  const StateCounter& counter,
                                                  const Subgroup& symmetries);

  /// Finds options of up to `max_states` states. Each of `rounds` starts from a single colour, and
  /// refines it by subgroup colourings and by marked pieces, which are Korf's (1997) patterns.
  void find_options(const std::vector<Colouring>& by_subgroups, double max_states,
                    std::size_t rounds, Random& random);

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  /// The options in order of their states. The first has one state.
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }
  [[nodiscard]] double count(const Colouring& colours) const;
  /// Writes the colours into a colouring of the whole puzzle.
  void paint(const Colouring& colours, Colouring& whole) const;

 private:
  Component(const DerivedPuzzle& derived, const Subgroup& symmetries)
      : derived_(&derived), symmetries_(symmetries) {}

  /// The part of a whole puzzle's labels, with its colours split among the orbits.
  [[nodiscard]] Colouring part_of(const std::vector<Point>& labels) const;
  [[nodiscard]] std::vector<Colouring> marked_pieces() const;
  [[nodiscard]] std::bitset<kMaxMoves> idle_moves(const Colouring& colours) const;
  [[nodiscard]] bool is_usable(const std::vector<Point>& labels) const;

  const DerivedPuzzle* derived_;
  Subgroup symmetries_;
  std::vector<const StateCounter::PieceOrbit*> orbits_;
  std::vector<Point> points_;
  std::vector<Option> options_;
  mutable Colouring scratch_;
};

/// Shuffles in the same way with every standard library.
void shuffle(auto& items, Random& random) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random.below(i)]);
}

}  // namespace loyd::twisty
