#include "pdb/stm/order.hpp"

namespace loyd::pdb {
namespace {

/// Returns the rank after swapping the tiles at `place` and `place` + 1.
std::uint32_t swapped_rank(std::uint32_t rank, int place) {
  const std::uint32_t first_weight = kFactorial[place];
  const std::uint32_t second_weight = kFactorial[place + 1];
  const std::uint32_t first = rank / first_weight % (place + 1);
  const std::uint32_t second = rank / second_weight % (place + 2);
  rank -= (first * first_weight) + (second * second_weight);
  // The first tile has the larger label exactly when the second has the larger digit.
  if (second > first) return rank + ((second - 1) * first_weight) + (first * second_weight);
  return rank + (second * first_weight) + ((first + 1) * second_weight);
}

}  // namespace

std::uint32_t moved_rank(std::uint32_t rank, int from, int to) {
  for (; from < to; ++from) rank = swapped_rank(rank, from);
  for (; from > to; --from) rank = swapped_rank(rank, from - 1);
  return rank;
}

}  // namespace loyd::pdb
