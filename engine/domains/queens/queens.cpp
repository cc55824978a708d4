#include "engine/domains/queens/queens.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace loyd::queens {

std::uint64_t attacking_pairs(std::span<const std::uint32_t> rows) {
  const std::size_t size = rows.size();
  if (std::ranges::any_of(rows, [&](std::uint32_t row) { return row >= size; })) {
    throw Error(Fault::input, "a queen is off the board");
  }
  std::uint64_t pairs = 0;
  const auto count_along = [&](auto line_of) {
    // A bit for each line stays in the cache. A solution needs nothing more.
    std::vector<bool> taken(2 * size);
    std::vector<std::uint8_t> extra;              // The queens on each line after its first.
    std::map<std::size_t, std::uint64_t> beyond;  // Those that `extra` cannot count.
    for (std::size_t column = 0; column < size; ++column) {
      const std::size_t line = line_of(column, rows[column]);
      if (taken[line]) {
        extra.resize(taken.size());
        pairs += extra[line] < UINT8_MAX ? ++extra[line] : UINT8_MAX + ++beyond[line];
      }
      taken[line] = true;
    }
  };
  count_along([](std::size_t /*column*/, std::size_t row) { return row; });
  count_along([](std::size_t column, std::size_t row) { return column + row; });
  count_along([&](std::size_t column, std::size_t row) { return size + column - row; });
  return pairs;
}

void Queens::restart(Random& random, LimitChecker& checker) {
  clear_lines(checker);
  checker.fill(state_, size());
  for (std::uint32_t column = 0; column < size(); ++column) {
    place({column, random.below(size())});
    checker.spend();
  }
}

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
    place({column, state_[column]});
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
  const bool attacker_is_known = on_diagonals(change) == 0 && in_row(row) <= 1;
  if (!attacker_is_known) {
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
  return conflicted_.size() + (attacker_is_known ? 0 : size());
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
