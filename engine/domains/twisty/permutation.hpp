// Internal. Permutations and colourings of a twisty puzzle's points.
//
// A point is a slot together with one of its orientations, which is the place of one sticker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace loyd::twisty {

using Point = std::uint16_t;

/// As a move, entry `x` is the point whose sticker moves to the point `x`.
using Permutation = std::vector<Point>;

/// A partition of the points. Entry `x` is the least point that has the same colour as `x`.
using Colouring = std::vector<Point>;

[[nodiscard]] inline Permutation identity(std::size_t points) {
  Permutation permutation(points);
  std::iota(permutation.begin(), permutation.end(), 0);
  return permutation;
}

/// What `move` makes of a list with an entry for each point. If that list is a permutation too, the
/// result is the product of the two, in which `move` is made second.
[[nodiscard]] inline std::vector<Point> permuted(const std::vector<Point>& entries,
                                                 const Permutation& move) {
  std::vector<Point> result(move.size());
  for (std::size_t x = 0; x < move.size(); ++x) result[x] = entries[move[x]];
  return result;
}

[[nodiscard]] inline Permutation inverse(const Permutation& permutation) {
  Permutation result(permutation.size());
  for (std::size_t x = 0; x < permutation.size(); ++x) result[permutation[x]] = x;
  return result;
}

/// The coarsest colouring that tells apart the points which either list tells apart. The lists may
/// hold any labels.
[[nodiscard]] Colouring meet(const std::vector<Point>& first, const std::vector<Point>& second);

/// Gives each point `x` the colour of `partner[x]` too, by merging colours.
void merge_colours(Colouring& colouring, const std::vector<Point>& partner);

}  // namespace loyd::twisty
