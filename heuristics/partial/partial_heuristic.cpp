#include "heuristics/partial/partial_heuristic.hpp"

#include <algorithm>
#include <utility>

namespace loyd::partial {

int Heuristic::Lookup::distance(const State& state) const {
  const Placement placed = placement(state);
  return table->distance({placed, table->space().index().rank(placed), cells[state.back()]});
}

Heuristic::Heuristic(Puzzle its_puzzle, const Plan& plan,
                     std::vector<std::shared_ptr<const Table>> its_tables)
    : puzzle(std::move(its_puzzle)),
      manhattan(puzzle),
      tables(std::move(its_tables)),
      is_exact(plan.is_exact) {
  for (std::uint8_t index = 0; const TileClass& tile_class : puzzle.classes) {
    const TileInfo info{index++, static_cast<std::uint8_t>(tile_infos.size()),
                        static_cast<std::uint8_t>(tile_class.count)};
    tile_infos.resize(tile_infos.size() + tile_class.count, info);
  }
  for (const View& view : plan.views) {
    for (const int tile : view.tiles) tile_infos[tile].views |= 1 << lookups.size();
    lookups.push_back({view, tables[view.pattern].get()});
  }
  for (const auto& table : tables) huge_pages.add(table->entries().bytes());
}

int Heuristic::estimate(const State& state) const {
  int moves = manhattan.lower_bound(state);
  for (const Lookup& lookup : lookups) moves = std::max(moves, lookup.distance(state));
  return manhattan.with_parity(moves, state.back());
}

std::uint64_t Heuristic::digest() const {
  std::uint64_t sum = puzzle.digest();
  for (const Lookup& lookup : lookups) sum += lookup.table->entries().checksum();
  return sum;
}

std::size_t Heuristic::bytes() const {
  constexpr std::size_t kBytesPerCell = 64;
  return sizeof(*this) + manhattan.bytes() + (kBytesPerCell * puzzle.region.cells());
}

}  // namespace loyd::partial
