#include "engine/domains/graph/grid.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/limit_checker.hpp"

namespace loyd {

Grid::Grid(int width, int height, std::vector<Terrain> terrain, const Limits& limits)
    : width_(width), height_(height), terrain_(std::move(terrain)) {
  if (width < 1 || height < 1 || width > kMaxSide || height > kMaxSide) {
    throw Error(Fault::input, fmt::format("each side of a grid is from 1 to {} cells", kMaxSide));
  }
  if (std::ssize(terrain_) != width * height) {
    throw Error(Fault::input,
                fmt::format("{} cells do not fill a {}x{} grid", terrain_.size(), width, height));
  }
  steps_.reserve(terrain_.size());
  LimitChecker checker(limits);
  for (int y = 0; y < height; ++y) {
    checker.spend(width);
    for (int x = 0; x < width; ++x) steps_.push_back(find_steps(x, y));
  }
}

std::uint8_t Grid::find_steps(int x, int y) const {
  const Terrain here = terrain(x, y);
  if (here == Terrain::blocked) return 0;
  std::uint8_t steps = 0;
  for (std::size_t step = 0; step < kAcross.size(); ++step) {
    const int to_x = x + kAcross[step];
    const int to_y = y + kDown[step];
    if (terrain(to_x, to_y) == here && terrain(to_x, y) == here && terrain(x, to_y) == here) {
      steps |= 1U << step;
    }
  }
  return steps;
}

}  // namespace loyd
