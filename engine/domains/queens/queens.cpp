#include "engine/domains/queens/queens.hpp"

#include <algorithm>

namespace loyd::queens {

std::uint64_t attacking_pairs(std::span<const std::uint32_t> rows) {
  const std::size_t size = rows.size();
  if (std::ranges::any_of(rows, [&](std::uint32_t row) { return row >= size; })) {
    throw Error(Fault::input, "a queen is off the board");
  }
  std::uint64_t pairs = 0;
  const auto count_along = [&](auto line_of) {
    // A bit for each line stays in the cache. Only the lines that are shared need a number.
    std::vector<bool> taken(2 * size);
    std::vector<std::uint32_t> shared;
    for (std::size_t column = 0; column < size; ++column) {
      const std::size_t line = line_of(column, rows[column]);
      if (taken[line]) shared.push_back(line);
      taken[line] = true;
    }
    std::ranges::sort(shared);
    for (std::size_t i = 0, earlier = 0; i < shared.size(); ++i) {
      earlier = i > 0 && shared[i] == shared[i - 1] ? earlier + 1 : 1;
      pairs += earlier;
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
    put({column, random.below(size())});
    checker.spend();
  }
}

}  // namespace loyd::queens
