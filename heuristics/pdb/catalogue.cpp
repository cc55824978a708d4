#include "heuristics/pdb/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {
namespace {

template <class T>
void add_once(std::vector<T>& list, T item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

Partition completed(Partition partition, const tiles::Puzzle& puzzle) {
  tiles::CellSet left = tiles::all_cells(puzzle.size) ^ tiles::only(puzzle.blank_home);
  for (const tiles::CellSet tiles : partition) left &= ~tiles;
  tiles::for_each_cell(left, [&](int tile) { partition.push_back(tiles::only(tile)); });
  return partition;
}

Partition image(Partition partition, const tiles::Symmetry& symmetry) {
  for (tiles::CellSet& tiles : partition) tiles = symmetry.cells(tiles);
  std::ranges::sort(partition);
  return partition;
}

}  // namespace

std::vector<Partition> Catalogue::additive_sums() const {
  std::vector<Partition> additive_sums;
  bool reflecting = false;
  for (const tiles::Symmetry& symmetry : tiles::Symmetry::onto_itself(puzzle.size)) {
    if (symmetry.cell(puzzle.blank_home) != puzzle.blank_home) continue;
    for (const Partition& partition : partitions) {
      add_once(additive_sums, image(completed(partition, puzzle), symmetry));
      if (additive_sums.size() <= kMaxSums &&
          distinct_patterns(additive_sums).size() <= kMaxLookups)
        continue;
      if (!reflecting) {
        throw Error(
            Fault::input,
            fmt::format("a catalogue may have {} partitions and {} different patterns at most",
                        kMaxSums, kMaxLookups));
      }
      additive_sums.pop_back();
    }
    if (!reflected) break;
    reflecting = true;
  }
  return additive_sums;
}

std::vector<Pattern> Catalogue::tables() const {
  std::vector<Pattern> patterns;
  for (const tiles::CellSet tiles : distinct_patterns(partitions)) {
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

Catalogue Catalogue::moved_to(const tiles::Puzzle& other) const {
  std::vector<tiles::Symmetry> symmetries = tiles::Symmetry::all(puzzle.size);
  std::erase_if(symmetries,
                [&](const tiles::Symmetry& symmetry) { return symmetry.to() != other.size; });
  if (symmetries.empty()) {
    throw Error(Fault::input, fmt::format("the catalogue is for {} boards, not {}",
                                          puzzle.size.to_string(), other.size.to_string()));
  }
  const tiles::Symmetry closest =
      std::ranges::min(symmetries, {}, [&](const tiles::Symmetry& symmetry) {
        return other.size.distance(symmetry.cell(puzzle.blank_home), other.blank_home);
      });
  const tiles::CellSet exchange =
      tiles::only(closest.cell(puzzle.blank_home)) | tiles::only(other.blank_home);
  Catalogue moved{.puzzle = other, .partitions = {}};
  for (const Partition& partition : partitions) {
    for (tiles::CellSet& tiles : moved.partitions.emplace_back(image(partition, closest))) {
      if (tiles::has(tiles, other.blank_home)) tiles ^= exchange;
    }
  }
  return moved;
}

void require_table_size(Size size) {
  if (size.cells() <= tiles::kMaxSetCells) return;
  throw Error(Fault::input, fmt::format("tables are for boards of up to {} cells, and {} has {}",
                                        tiles::kMaxSetCells, size.to_string(), size.cells()));
}

std::vector<tiles::CellSet> distinct_patterns(const std::vector<Partition>& additive_sums) {
  std::vector<tiles::CellSet> lookups;
  for (const Partition& additive_sum : additive_sums) {
    for (const tiles::CellSet tiles : additive_sum) add_once(lookups, tiles);
  }
  return lookups;
}

}  // namespace loyd::pdb
