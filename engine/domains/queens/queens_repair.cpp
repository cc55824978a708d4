#include "engine/domains/queens/queens_repair.hpp"

#include <algorithm>
#include <utility>

namespace loyd::queens {

void QueensRepair::restart(Random& random, LimitChecker& checker) {
  clear_lines(checker);
  shuffle_rows(random, checker);
  place_greedily(checker);
  checker.fill(columns_, size());
  conflicted_.clear();
  empty_rows_.clear();
  for (std::uint32_t column = 0; column < size(); ++column) {
    columns_[state_[column]] = column;
    if (on_diagonals({column, state_[column]}) > 2) conflicted_.push_back(column);
    checker.spend();
  }
}

void QueensRepair::shuffle_rows(Random& random, LimitChecker& checker) {
  checker.fill(state_, size());
  for (std::uint32_t column = 0; column < size(); ++column) {
    const std::uint32_t other = random.below(column + 1);
    state_[column] = state_[other];
    state_[other] = column;
    checker.spend();
  }
}

/// Each column takes the first of the unused rows in which its queen is safe. A row that is passed
/// over is tried again on the next diagonals, which are in the cache by then.
void QueensRepair::place_greedily(LimitChecker& checker) {
  constexpr std::uint32_t kTries = 256;
  constexpr std::uint32_t kAhead = 32;
  for (std::uint32_t column = 0; column < size(); ++column) {
    if (column + kAhead < size()) prefetch({column + kAhead, state_[column + kAhead]});
    const std::uint32_t end = std::min(size(), column + kTries);
    std::uint32_t safe = column;
    while (safe < end && on_diagonals({column, state_[safe]}) > 0) ++safe;
    if (safe < end) std::swap(state_[column], state_[safe]);
    put({column, state_[column]});
    checker.spend(1 + safe - column);
  }
}

int QueensRepair::attacks(Change square) const {
  return on_lines(square) - (state_[square.variable] == square.value ? 3 : 0);
}

/// Of the other rows, only an empty one can be free of attack. If none is, rows are drawn until one
/// has a single attacker, which on a large board is soon.
std::optional<Change> QueensRepair::best_change(std::uint32_t column, Random& random) const {
  if (const Change stay{column, state_[column]}; attacks(stay) == 0) return stay;
  BestMoveSelector<Change, int> best;
  for (const std::uint32_t row : empty_rows_) {
    best.offer({column, row}, attacks({column, row}), random);
  }
  if (best.found() && best.delta() == 0) return best.move();
  for (std::uint32_t tries = std::min(size(), 1000U); tries > 0; --tries) {
    const Change square{column, random.below(size())};
    if (attacks(square) == 1) return square;
  }
  return std::nullopt;
}

std::size_t QueensRepair::apply(Change change) {
  const auto [column, row] = change;
  const std::uint32_t left = state_[column];
  if (row == left) return 0;
  const bool plain = on_diagonals(change) == 0 && in_row(row) <= 1;
  if (!plain) {
    list_attackers(change);
  } else if (in_row(row) == 1) {
    conflicted_.push_back(columns_[row]);
  }
  conflicted_.push_back(column);
  Queens::apply(change);
  columns_[left] ^= column;
  columns_[row] ^= column;
  std::erase(empty_rows_, row);
  if (in_row(left) == 0) empty_rows_.push_back(left);
  std::ranges::sort(conflicted_);
  conflicted_.erase(std::unique(conflicted_.begin(), conflicted_.end()), conflicted_.end());
  std::erase_if(conflicted_, [&](std::uint32_t at) { return attacks({at, state_[at]}) == 0; });
  return conflicted_.size() + (plain ? 0 : size());
}

void QueensRepair::list_attackers(Change queen) {
  const auto [column, row] = queen;
  for (std::uint32_t other = 0; other < size(); ++other) {
    const std::uint32_t at = state_[other];
    if (at == row || other + at == column + row || other - at == column - row) {
      conflicted_.push_back(other);
    }
  }
}

}  // namespace loyd::queens
