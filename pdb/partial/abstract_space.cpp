#include "pdb/partial/abstract_space.hpp"

#include <algorithm>
#include <vector>

namespace loyd::partial {

bool AbstractSpace::is_goal(const State& state) const {
  for (std::span<const std::uint8_t> rest = state.cells;
       const auto& [homes, count] : pattern_.classes) {
    for (const Cell home : homes) {
      if (std::ranges::count(rest.first(count), home) == 0) return false;
    }
    rest = rest.subspan(count);
  }
  return std::ranges::binary_search(pattern_.blank_homes, state.blank);
}

void AbstractSpace::for_each_goal(const std::function<void(const State&)>& visit) const {
  Placement cells{};
  cells.fill(kMaxSearchedCells);
  std::vector<int> spare;
  for (int first = 0; const auto& [homes, count] : pattern_.classes) {
    std::ranges::copy(homes, &cells[first]);
    for (int i = std::ssize(homes); i < count; ++i) spare.push_back(first + i);
    first += count;
  }
  place_spare_tiles(cells, spare, 0, visit);
}

void AbstractSpace::place_spare_tiles(Placement cells, std::span<const int> spare, int first_cell,
                                      const std::function<void(const State&)>& visit) const {
  const auto is_free = [&](int cell) { return tile_in(cells, cell) == index_.tiles(); };
  if (spare.empty()) {
    for (const Cell blank : pattern_.blank_homes) {
      if (is_free(blank)) visit({cells, index_.rank(cells), blank});
    }
    return;
  }
  // Every class starts with a tile that has a home, so adjacent spare tiles are identical.
  const bool is_next_identical = spare.size() > 1 && spare[1] == spare[0] + 1;
  for (int cell = first_cell; cell < cells_; ++cell) {
    if (!is_free(cell)) continue;
    cells[spare[0]] = cell;
    place_spare_tiles(cells, spare.subspan(1), is_next_identical ? cell + 1 : 0, visit);
  }
}

}  // namespace loyd::partial
