#include "pdb/twisty/projection.hpp"

#include <algorithm>
#include <cassert>

namespace loyd::twisty {

std::vector<Point> changing_points(const Puzzle& puzzle, const Colouring& colouring) {
  const Colouring& orbits = puzzle.orbits();
  std::vector<bool> changes(orbits.size());
  for (std::size_t x = 0; x < orbits.size(); ++x) {
    if (colouring[x] != orbits[x]) changes[orbits[x]] = true;
  }
  std::vector<Point> points = identity(orbits.size());
  std::erase_if(points, [&](Point x) { return !changes[orbits[x]]; });
  return points;
}

Projection::Projection(const DerivedPuzzle& derived, const Colouring& colouring,
                       const Subgroup& fold)
    : points_(changing_points(derived.puzzle, colouring)), colour_(colouring.size()) {
  std::vector<Point> index(colouring.size());
  std::size_t colours = 0;
  for (const Point x : points_) {
    index[x] = goal_.size();
    colour_[x] = colouring[x] == x ? colours++ : colour_[colouring[x]];
    goal_.push_back(colour_[x]);
  }
  assert(colours <= kMaxProjectedColours);
  for (const Permutation& move : derived.puzzle.moves()) {
    for (const Point x : points_) moves_.push_back(index[move[x]]);
  }
  for (const std::uint8_t symmetry : fold) {
    const Permutation& image = derived.symmetries[symmetry].image;
    Conjugation& by = fold_.emplace_back();
    by.source.resize(width());
    by.colour.resize(colours);
    for (const Point x : points_) {
      assert(colouring[image[x]] == colouring[image[colouring[x]]]);
      by.source[index[image[x]]] = index[x];
      by.colour[colour_[x]] = colour_[image[x]];
    }
  }
}

void Projection::conjugate(Input state, std::size_t symmetry, Output image) const {
  const Point* const source = fold_[symmetry].source.data();
  const std::uint8_t* const colour = fold_[symmetry].colour.data();
  for (std::size_t i = 0; i < image.size(); ++i) image[i] = colour[state[source[i]]];
}

std::size_t Projection::first_difference(Input state, const Conjugation& by, Input other) const {
  std::size_t i = 0;
  while (i < width() && by.colour[state[by.source[i]]] == other[i]) ++i;
  return i;
}

std::size_t Projection::canonicalize(Input state, Output least) const {
  std::ranges::copy(state, least.begin());
  std::size_t best = 0;
  for (std::size_t symmetry = 1; symmetry < fold_.size(); ++symmetry) {
    const Conjugation& by = fold_[symmetry];
    const std::size_t i = first_difference(state, by, least);
    if (i == width() || by.colour[state[by.source[i]]] > least[i]) continue;
    conjugate(state, symmetry, least);
    best = symmetry;
  }
  return best;
}

std::size_t Projection::stabilizer_size(Input state) const {
  return std::ranges::count_if(
      fold_, [&](const Conjugation& by) { return first_difference(state, by, state) == width(); });
}

}  // namespace loyd::twisty
