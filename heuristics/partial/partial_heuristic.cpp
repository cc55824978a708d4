#include "heuristics/partial/partial_heuristic.hpp"

#include <algorithm>
#include <utility>

namespace loyd::partial {

Heuristic::Heuristic(Puzzle puzzle, Plan plan, std::vector<std::shared_ptr<const Table>> tables)
    : puzzle_(std::move(puzzle)),
      manhattan_(puzzle_),
      plan_(std::move(plan)),
      tables_(std::move(tables)),
      images_(cells_),
      terms_((tiles_ + 1) * cells_) {
  std::uint8_t first = 0;
  for (std::uint8_t index = 0; const TileClass& tile_class : puzzle_.classes) {
    const auto count = static_cast<std::uint8_t>(tile_class.count);
    std::fill_n(&infos_[first], count, TileInfo{index++, first, count});
    first += count;
  }
  for (std::size_t view = 0; view < views_; ++view) {
    const auto& [pattern, tiles, cells] = plan_.views[view];
    const PlacementIndex& index = table_of(view).space().index();
    entries_[view] = table_of(view).entries().bytes().data();
    for (std::size_t cell = 0; cell < cells_; ++cell) images_[cell][view] = cells[cell];
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (!index.is_linear()) infos_[tiles[i]].ranked_views |= 1 << view;
      for (std::size_t cell = 0; cell < cells_ && index.is_linear(); ++cell) {
        terms_[(tiles[i] * cells_) + cell][view] = index.term(i, cells[cell]);
      }
    }
  }
  for (const auto& table : tables_) huge_pages_.add(table->entries().bytes());
}

Heuristic::Placements Heuristic::placements(const State& state) const {
  Placements ranks{};
  rank(ranks, (1U << views_) - 1, state);
  return ranks;
}

Heuristic::Distances Heuristic::distances(const State& state) const {
  const Placements ranks = placements(state);
  Distances found{};
  for (std::size_t view = 0; view < views_; ++view) {
    found[view] =
        table_of(view).distance({placement(view, state), ranks[view], images_[state.back()][view]});
  }
  return found;
}

int Heuristic::estimate(const State& state) const {
  return manhattan_.with_parity(std::max(manhattan_.lower_bound(state), greatest(distances(state))),
                                state.back());
}

std::uint64_t Heuristic::digest() const {
  std::uint64_t sum = puzzle_.digest();
  for (std::size_t view = 0; view < views_; ++view) sum += table_of(view).entries().checksum();
  return sum;
}

std::size_t Heuristic::bytes() const {
  constexpr std::size_t kBytesPerCell = 64;
  return sizeof(*this) + manhattan_.bytes() + (terms_.size() * sizeof(Placements)) +
         (kBytesPerCell * cells_);
}

}  // namespace loyd::partial
