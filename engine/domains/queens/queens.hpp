// Internal. N queens, for local search and for backtracking. A state gives each column's row.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/csp/assignment.hpp"

namespace loyd::queens {

/// The pairs of queens that share a row or a diagonal, counted afresh. Throws Fault::input for a
/// row that is off the board.
[[nodiscard]] std::uint64_t attacking_pairs(std::span<const std::uint32_t> rows);

/// A run starts with each queen in a random row, and a move takes one queen along its column. The
/// cost is the number of attacking pairs. One byte counts the queens on each row and diagonal, so a
/// move takes constant time. A search stays far below that byte's limit of 255.
class Queens : public AssignmentMoves {
 public:
  explicit Queens(std::uint32_t size) : AssignmentMoves(size, size) {}

  [[nodiscard]] std::size_t bytes() const { return std::size_t{17} * size(); }

  void restart(Random& random, LimitChecker& checker);
  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] Cost delta(Change change) const {
    const Change present{change.variable, state_[change.variable]};
    return change.value == present.value ? 0 : on_lines(change) - (on_lines(present) - 3);
  }
  void apply(Change change) {
    remove(change.variable);
    place(change);
  }

 protected:
  [[nodiscard]] std::uint32_t size() const { return variable_count(); }

  [[nodiscard]] int in_row(std::uint32_t row) const { return lines_[row]; }
  [[nodiscard]] int on_diagonals(Change square) const {
    return lines_[rising(square)] + lines_[falling(square)];
  }
  /// A queen that is on the square counts three times.
  [[nodiscard]] int on_lines(Change square) const {
    return in_row(square.value) + on_diagonals(square);
  }

  void clear_lines(LimitChecker& checker) {
    checker.fill(lines_, std::size_t{5} * size());
    cost_ = 0;
  }
  void prefetch(Change square) const {
    __builtin_prefetch(&lines_[square.value]);
    __builtin_prefetch(&lines_[rising(square)]);
    __builtin_prefetch(&lines_[falling(square)]);
  }
  void place(Change square) {
    assert(std::max({lines_[square.value], lines_[rising(square)], lines_[falling(square)]}) < 255);
    state_[square.variable] = square.value;
    cost_ += lines_[square.value]++ + lines_[rising(square)]++ + lines_[falling(square)]++;
  }
  void remove(std::uint32_t column) {
    const Change square{column, state_[column]};
    cost_ -= --lines_[square.value] + --lines_[rising(square)] + --lines_[falling(square)];
  }

 private:
  [[nodiscard]] std::size_t rising(Change square) const {
    return std::size_t{size()} + square.variable + square.value;
  }
  [[nodiscard]] std::size_t falling(Change square) const {
    return (std::size_t{4} * size()) + square.variable - square.value;
  }

  std::vector<std::uint8_t> lines_;  // N rows, then 2N diagonals of each kind.
  Cost cost_ = 0;
};

class QueensConstraints {
 public:
  explicit QueensConstraints(std::uint32_t size) : size_(size) {}

  [[nodiscard]] std::uint32_t variable_count() const { return size_; }
  [[nodiscard]] std::uint32_t value_count() const { return size_; }

  void for_each_conflict(Change queen, auto visit) const {
    const auto [column, row] = queen;
    for (std::uint32_t other = 0; other < size_; ++other) {
      if (other == column) continue;
      const std::uint32_t apart = other > column ? other - column : column - other;
      visit(Change{other, row});
      if (row >= apart) visit(Change{other, row - apart});
      if (row + apart < size_) visit(Change{other, row + apart});
    }
  }

 private:
  std::uint32_t size_;
};

/// N queens for min-conflicts, in linear time and memory. A run starts with a greedy placement,
/// which leaves few conflicts on a board of any size.
class QueensRepair : public Queens {
 public:
  using Queens::Queens;

  [[nodiscard]] std::size_t bytes() const { return Queens::bytes() + (std::size_t{4} * size()); }

  void restart(Random& random, LimitChecker& checker);
  /// Returns the work that it took: little, unless the queen lands on a diagonal that is taken.
  std::size_t apply(Change change);
  [[nodiscard]] std::span<const std::uint32_t> conflicted() const { return conflicted_; }
  [[nodiscard]] std::optional<Change> best_change(std::uint32_t column, Random& random) const;

 private:
  void shuffle_rows(Random& random, LimitChecker& checker);
  void place_greedily(LimitChecker& checker);
  void list_attackers(Change queen);
  [[nodiscard]] int attacks(Change square) const;

  std::vector<std::uint32_t> conflicted_;
  std::vector<std::uint32_t> empty_rows_;
  std::vector<std::uint32_t> columns_;  // For each row, the XOR of its queens' columns.
};

}  // namespace loyd::queens
