// Internal, exported. Octile distance: the cost of a route across a grid with no obstacles.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/domains/graph/grid.hpp"

namespace loyd {

class Octile {
 public:
  using Value = double;

  explicit Octile(const GridDomain& domain)
      : grid_(&domain.grid()), x_(grid_->x(domain.goal())), y_(grid_->y(domain.goal())) {}

  [[nodiscard]] Value evaluate(Grid::Cell cell) const {
    const int across = std::abs(grid_->x(cell) - x_);
    const int down = std::abs(grid_->y(cell) - y_);
    return std::abs(across - down) + (Grid::kDiagonal * std::min(across, down));
  }
  [[nodiscard]] Value update(Value /*parent*/, Grid::Cell child, Grid::Step /*step*/) const {
    return evaluate(child);
  }
  [[nodiscard]] static double estimate(Value value) { return value; }
  [[nodiscard]] bool admissible(const GridDomain& domain) const {
    return &domain.grid() == grid_ && domain.goal() == grid_->cell(x_, y_);
  }

 private:
  const Grid* grid_;
  int x_;
  int y_;
};

}  // namespace loyd
