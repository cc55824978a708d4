// Internal. N queens for min-conflicts, in time and memory that grow as N does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/domains/queens/queens.hpp"

namespace loyd::queens {

/// A run starts with a greedy placement, which leaves few conflicts on a board of any size.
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
  std::vector<std::uint32_t> columns_;  // Of each row, the XOR of its queens' columns.
};

}  // namespace loyd::queens
