#include "heuristics/pdb/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/base/error.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {
namespace {

template <class T>
void add_once(std::vector<T>& list, T item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

Partition completed(Partition partition, const Puzzle& puzzle) {
  CellSet left = all_cells(puzzle.size) ^ only(puzzle.blank_home);
  for (const CellSet tiles : partition) {
    assert((tiles & ~left) == 0);  // Overlapping patterns would not be admissible.
    left &= ~tiles;
  }
  for_each_cell(left, [&](int tile) { partition.push_back(only(tile)); });
  return partition;
}

Partition image(Partition partition, const Symmetry& symmetry) {
  for (CellSet& tiles : partition) tiles = symmetry.cells(tiles);
  std::ranges::sort(partition);
  return partition;
}

}  // namespace

std::vector<Partition> Catalogue::additive_sums() const {
  std::vector<Partition> additive_sums;
  bool reflecting = false;
  for (const Symmetry& symmetry : Symmetry::onto_itself(puzzle.size)) {
    if (symmetry.cell(puzzle.blank_home) != puzzle.blank_home) continue;
    for (const Partition& partition : partitions) {
      add_once(additive_sums, image(completed(partition, puzzle), symmetry));
      const std::size_t lookups = distinct_patterns(additive_sums).size();
      if (additive_sums.size() <= kMaxSums && lookups <= kMaxLookups) continue;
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
  for (const CellSet tiles : distinct_patterns(partitions)) {
    add_once(patterns, Pattern::of(puzzle, tiles).canonical());
  }
  for (const Pattern& pattern : spare) add_once(patterns, pattern);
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
  if (size.cells() <= tiles::kMaxSetCells) return;
  throw Error(Fault::input, fmt::format("tables are for boards of up to {} cells, and {} has {}",
                                        tiles::kMaxSetCells, size.to_string(), size.cells()));
}

std::vector<CellSet> distinct_patterns(const std::vector<Partition>& additive_sums) {
  std::vector<CellSet> lookups;
  for (const Partition& additive_sum : additive_sums) {
    for (const CellSet tiles : additive_sum) add_once(lookups, tiles);
  }
  return lookups;
}

}  // namespace loyd::pdb
