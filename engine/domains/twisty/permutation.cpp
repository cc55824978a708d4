#include "engine/domains/twisty/permutation.hpp"

#include <algorithm>
#include <limits>

namespace loyd::twisty {

Colouring meet(const std::vector<Point>& first, const std::vector<Point>& second) {
  constexpr Point kNone = std::numeric_limits<Point>::max();
  if (first.empty()) return {};
  // Each label of `first` has a linked list of the least points of the colours within it.
  std::vector<Point> head(std::size_t{*std::ranges::max_element(first)} + 1, kNone);
  std::vector<Point> next(first.size());
  Colouring result(first.size());
  for (std::size_t x = 0; x < first.size(); ++x) {
    Point least = head[first[x]];
    while (least != kNone && second[least] != second[x]) least = next[least];
    if (least == kNone) {
      next[x] = head[first[x]];
      head[first[x]] = least = x;
    }
    result[x] = least;
  }
  return result;
}

/// A colouring is a union-find forest in which every point is a child of its root.
void merge_colours(Colouring& colouring, const std::vector<Point>& partner) {
  const auto root = [&](Point x) {
    while (colouring[x] != x) x = colouring[x] = colouring[colouring[x]];
    return x;
  };
  for (std::size_t x = 0; x < colouring.size(); ++x) {
    const Point own = root(x);
    const Point other = root(partner[x]);
    colouring[std::max(own, other)] = std::min(own, other);
  }
  for (Point& colour : colouring) colour = colouring[colour];
}

}  // namespace loyd::twisty
