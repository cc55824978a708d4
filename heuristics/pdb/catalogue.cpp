#include "heuristics/pdb/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd {
namespace {

template <class T>
void add_once(std::vector<T>& list, T item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

Partition completed(Partition partition, const Puzzle& puzzle) {
  CellSet left = all_cells(puzzle.size) ^ only(puzzle.blank_home);
  for (const CellSet tiles : partition) left &= ~tiles;
  for_each_cell(left, [&](int tile) { partition.push_back(only(tile)); });
  return partition;
}

Partition image(Partition partition, const Symmetry& symmetry) {
  for (CellSet& tiles : partition) tiles = symmetry.cells(tiles);
  std::ranges::sort(partition);
  return partition;
}

}  // namespace

std::vector<Partition> Catalogue::views() const {
  std::vector<Partition> views;
  bool reflecting = false;
  for (const Symmetry& symmetry : Symmetry::onto_itself(puzzle.size)) {
    if (symmetry.cell(puzzle.blank_home) != puzzle.blank_home) continue;
    for (const Partition& partition : partitions) {
      add_once(views, image(completed(partition, puzzle), symmetry));
      if (views.size() <= kMaxViews && readings_of(views).size() <= kMaxReadings) continue;
      if (!reflecting) {
        throw Error(
            Fault::input,
            fmt::format("a catalogue may have {} partitions and {} different patterns at most",
                        kMaxViews, kMaxReadings));
      }
      views.pop_back();
    }
    if (!reflected) break;
    reflecting = true;
  }
  return views;
}

std::vector<Pattern> Catalogue::tables() const {
  std::vector<Pattern> patterns;
  for (const CellSet tiles : readings_of(partitions)) {
    add_once(patterns, Pattern::of(puzzle, tiles).canonical());
  }
  std::ranges::sort(patterns, {},
                    [](const Pattern& pattern) { return std::pair(-pattern.count(), pattern); });
  return patterns;
}

std::uint64_t Catalogue::table_bytes() const {
  std::uint64_t bytes = 0;
  for (const Pattern& pattern : tables())
    bytes += build_cost(pattern.size, pattern.count()).table_bytes;
  return bytes;
}

Catalogue Catalogue::moved_to(const Puzzle& other) const {
  std::vector<Symmetry> symmetries = Symmetry::all(puzzle.size);
  std::erase_if(symmetries, [&](const Symmetry& symmetry) { return symmetry.to() != other.size; });
  if (symmetries.empty()) {
    throw Error(Fault::input, fmt::format("the catalogue is for {} boards, not {}",
                                          puzzle.size.to_string(), other.size.to_string()));
  }
  const Symmetry closest = std::ranges::min(symmetries, {}, [&](const Symmetry& symmetry) {
    return other.size.distance(symmetry.cell(puzzle.blank_home), other.blank_home);
  });
  const CellSet exchange = only(closest.cell(puzzle.blank_home)) | only(other.blank_home);
  Catalogue moved{.puzzle = other, .partitions = {}};
  for (const Partition& partition : partitions) {
    for (CellSet& tiles : moved.partitions.emplace_back(image(partition, closest))) {
      if (has(tiles, other.blank_home)) tiles ^= exchange;
    }
  }
  return moved;
}

void require_table_size(Size size) {
  if (size.cells() <= kMaxSetCells) return;
  throw Error(Fault::input, fmt::format("tables are for boards of up to {} cells, and {} has {}",
                                        kMaxSetCells, size.to_string(), size.cells()));
}

std::vector<CellSet> readings_of(const std::vector<Partition>& views) {
  std::vector<CellSet> readings;
  for (const Partition& view : views) {
    for (const CellSet tiles : view) add_once(readings, tiles);
  }
  return readings;
}

}  // namespace loyd
