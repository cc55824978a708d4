#include "pdb/partial/placement_index.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loyd::partial {
namespace {

double binomial(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = std::round(ways * std::max(n - i, 0) / (i + 1));
  return ways;
}

/// Returns 0 if the index is not to be linear.
double count_linear_ranks(int cells, std::span<const TileClass> classes) {
  constexpr double kMaxRanksPerPlacement = 2;
  const double ranks = std::pow(cells, classes.size());
  const bool are_distinct =
      std::ranges::all_of(classes, [](const TileClass& it) { return it.count == 1; });
  return are_distinct && ranks <= kMaxRanksPerPlacement * count_placements(cells, classes) ? ranks
                                                                                           : 0;
}

}  // namespace

double count_ranks(int cells, std::span<const TileClass> classes) {
  return std::max(count_linear_ranks(cells, classes), count_placements(cells, classes));
}

double count_placements(int cells, std::span<const TileClass> classes) {
  double placements = 1;
  for (const TileClass& tile_class : classes) {
    placements *= binomial(cells, tile_class.count);
    cells -= tile_class.count;
  }
  return placements;
}

PlacementIndex::PlacementIndex(const Puzzle& pattern)
    : cells_(pattern.region.cells()),
      tiles_(pattern.tiles()),
      is_linear_(count_linear_ranks(cells_, pattern.classes) > 0),
      terms_(tiles_) {
  for (int end = tiles_; const TileClass& tile_class : std::views::reverse(pattern.classes)) {
    const int first = end - tile_class.count;
    const int free_cells = is_linear_ ? cells_ : cells_ - first;
    digits_.insert(digits_.begin(), {first, tile_class.count, size_});
    for (int tile = first; tile < end; ++tile) {
      first_of_class_[tile] = first;
      for (int other = first; other < tiles_ && !is_linear_; ++other) {
        (other < end ? in_same_class_ : in_later_class_)[tile][other] = 1;
      }
      // The later tiles of the class need the last cells, so this tile is never in those.
      for (int cell = 0; cell <= free_cells - (end - tile); ++cell) {
        terms_[tile][cell] = size_ * static_cast<std::uint32_t>(binomial(cell, tile - first + 1));
      }
    }
    size_ *= static_cast<std::uint32_t>(binomial(free_cells, tile_class.count));
    end = first;
  }
}

Placement PlacementIndex::unrank(std::uint32_t rank) const {
  Placement cells{};
  for (const auto& [first, count, weight] : digits_) {
    int cell = cells_ - first;
    for (int tile = first + count - 1; tile > first; --tile) {
      while (terms_[tile][--cell] > rank) {
      }
      rank -= terms_[tile][cell];
      cells[tile] = cell;
    }
    cells[first] = rank / weight;
    rank %= weight;
  }
  if (is_linear_) return cells;
  // Each tile has its index among the free cells so far. The classes are now put back from the last
  // to the first, and each pushes up the tiles of the later classes.
  for (const auto& [first, count, weight] : std::views::reverse(digits_)) {
    auto lanes = std::bit_cast<Lanes>(cells);
    for (int tile = first; tile < first + count; ++tile) {
      lanes += std::bit_cast<Lanes>(lanes >= cells[tile]) & in_later_class_[tile];
    }
    cells = std::bit_cast<Placement>(lanes);
  }
  return cells;
}

}  // namespace loyd::partial
