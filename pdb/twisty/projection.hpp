// Internal. The abstract states of a twisty puzzle under one colouring.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/twisty/derived_puzzle.hpp"

namespace loyd::twisty {

inline constexpr std::size_t kMaxProjectedColours = 256;

/// An abstract state is what the puzzle looks like if its stickers have only the given colours. It
/// has a byte for each point, without the orbits that have just one colour and never change.
class Projection {
 public:
  using Input = std::span<const std::uint8_t>;
  using Output = std::span<std::uint8_t>;

  /// The colouring is no finer than the goal, and no coarser than the orbits. It has at most
  /// kMaxProjectedColours in the orbits that change. Each symmetry of `fold` permutes its colours.
  Projection(const DerivedPuzzle& derived, const Colouring& colouring, const Subgroup& fold = {0});

  [[nodiscard]] std::size_t width() const { return points_.size(); }
  [[nodiscard]] const std::vector<std::uint8_t>& goal() const { return goal_; }

  void project(const State& state, Output abstract) const {
    for (std::size_t i = 0; i < width(); ++i) abstract[i] = colour_[state[points_[i]]];
  }
  void apply(Input state, std::size_t move, Output child) const {
    const Point* const source = moves_.data() + (move * width());
    for (std::size_t i = 0; i < child.size(); ++i) child[i] = state[source[i]];
  }

  // In the functions below, a symmetry is an index into the fold.

  void conjugate(Input state, std::size_t symmetry, Output image) const;
  /// Writes the least of the state's images, and returns the symmetry that gives it.
  std::size_t canonicalize(Input state, Output least) const;
  /// How many symmetries map the state to itself.
  [[nodiscard]] std::size_t stabilizer_size(Input state) const;

 private:
  struct Conjugation {
    std::vector<Point> source;
    std::vector<std::uint8_t> colour;
  };

  /// The first index at which an image of `state` differs from `other`, or else the width.
  [[nodiscard]] std::size_t first_difference(Input state, const Conjugation& by, Input other) const;

  std::vector<Point> points_;
  std::vector<std::uint8_t> colour_;  // It is indexed by the puzzle's points.
  std::vector<std::uint8_t> goal_;
  std::vector<Point> moves_;
  std::vector<Conjugation> fold_;
};

/// The points of the orbits that have more than one colour.
[[nodiscard]] std::vector<Point> changing_points(const Puzzle& puzzle, const Colouring& colouring);

}  // namespace loyd::twisty
