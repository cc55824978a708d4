// Internal, exported. A map of square cells, and the domain of eight-way routes across it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"

namespace loyd {

/// The rules are those of Sturtevant's grid benchmarks: a step joins two cells of one terrain, and
/// a diagonal step also needs both cells that it passes between. Two bytes a cell.
class Grid {
 public:
  enum class Terrain : std::uint8_t { blocked, land, water };
  /// Numbered from 0 in reading order.
  using Cell = std::uint32_t;
  enum class Step : std::uint8_t {
    north,
    east,
    south,
    west,
    north_east,
    south_east,
    south_west,
    north_west,
  };

  static constexpr int kMaxSide = 32768;
  /// The root of 2, 1e-11 too high. It has only 29 bits of fraction, so sums below 2^24 are exact,
  /// and routes with the same steps in another order tie as they should.
  static constexpr double kDiagonal = 0x1.6A09E668p0;

  /// `terrain` is given row by row. Throws Fault::input unless it fills the rectangle, and
  /// Fault::stopped once `limits` are reached.
  Grid(int width, int height, std::vector<Terrain> terrain, const Limits& limits = {});

  /// Columns and rows count from 0 at the top left.
  [[nodiscard]] Cell cell(int x, int y) const { return (y * width_) + x; }
  [[nodiscard]] int x(Cell cell) const { return static_cast<int>(cell % width_); }
  [[nodiscard]] int y(Cell cell) const { return static_cast<int>(cell / width_); }
  [[nodiscard]] Cell after(Cell from, Step step) const {
    return from + cell(kAcross[static_cast<int>(step)], kDown[static_cast<int>(step)]);
  }
  [[nodiscard]] static constexpr bool is_diagonal(Step step) { return step >= Step::north_east; }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t cells() const { return terrain_.size(); }
  [[nodiscard]] std::size_t bytes() const { return terrain_.size() + steps_.size(); }
  [[nodiscard]] bool contains(int x, int y) const {
    return x >= 0 && x < width_ && y >= 0 && y < height_;
  }
  /// All that lies outside the map is blocked.
  [[nodiscard]] Terrain terrain(int x, int y) const {
    return contains(x, y) ? terrain_[cell(x, y)] : Terrain::blocked;
  }
  /// One bit for each step that may be taken from a cell of the map.
  [[nodiscard]] unsigned steps(Cell from) const { return steps_[from]; }

 private:
  static constexpr std::array kAcross{0, 1, 0, -1, 1, 1, -1, -1};
  static constexpr std::array kDown{-1, 0, 1, 0, -1, 1, 1, -1};

  [[nodiscard]] std::uint8_t find_steps(int x, int y) const;

  int width_;
  int height_;
  std::vector<Terrain> terrain_;
  std::vector<std::uint8_t> steps_;
};

/// Routes to one cell of a grid, which must outlive the domain.
class GridDomain {
 public:
  using State = Grid::Cell;
  using Move = Grid::Step;
  using Cost = double;

  GridDomain(const Grid& grid, State goal) : grid_(&grid), goal_(goal) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] State goal() const { return goal_; }
  [[nodiscard]] std::size_t state_count() const { return grid_->cells(); }

  void for_each_move(State from, auto visit) const {
    for (unsigned steps = grid_->steps(from); steps != 0; steps &= steps - 1) {
      visit(static_cast<Move>(std::countr_zero(steps)));
    }
  }
  [[nodiscard]] State apply(State from, Move step) const { return grid_->after(from, step); }
  [[nodiscard]] static double cost(State /*from*/, Move step) {
    return Grid::is_diagonal(step) ? Grid::kDiagonal : 1;
  }
  [[nodiscard]] bool is_goal(State cell) const { return cell == goal_; }

 private:
  const Grid* grid_;
  State goal_;
};

}  // namespace loyd
