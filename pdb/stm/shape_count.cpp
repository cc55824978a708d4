// Counts shapes by the transfer-matrix method, in under a millisecond for any board. The choice of
// tables waits for these counts, and visiting every set of cells would take up to a hundred times
// as long.
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "pdb/stm/shape_index.hpp"

namespace loyd::pdb {
namespace {

constexpr int kMaxShorterSide = 5;
static_assert((kMaxShorterSide + 1) * (kMaxShorterSide + 1) > tiles::kMaxSetCells);

/// For the last cell that was decided in each column: 0 if it has a tile, or its region's label.
using Boundary = std::array<std::uint8_t, kMaxShorterSide>;
constexpr std::uint8_t kNewRegion = kMaxShorterSide + 1;

/// The ways to fill the cells so far that lead to one boundary, by the number of tiles.
using ByTiles = std::array<std::uint64_t, tiles::kMaxSetCells + 1>;
struct Fillings {
  ByTiles ways = {};
  ByTiles regions = {};  // The regions, in all those ways together, that can no longer grow.
};
using FillingsByBoundary = std::map<Boundary, Fillings>;

/// Numbers the labels in the order of their first cells, so that equal boundaries compare equal.
Boundary with_canonical_labels(Boundary boundary) {
  std::array<std::uint8_t, kNewRegion + 1> renamed{};
  for (std::uint8_t used = 0; std::uint8_t& label : boundary) {
    if (label != 0 && renamed[label] == 0) renamed[label] = ++used;
    label = renamed[label];
  }
  return boundary;
}

/// Leaves the next cell free, which joins the regions above it and to its left.
void add_free_cell(Boundary boundary, const Fillings& from, int column, FillingsByBoundary& next) {
  const std::uint8_t above = boundary[column];
  const std::uint8_t left = column > 0 ? boundary[column - 1] : 0;
  for (std::uint8_t& label : boundary) {
    if (label != 0 && (label == above || label == left)) label = kNewRegion;
  }
  boundary[column] = kNewRegion;
  Fillings& to = next[with_canonical_labels(boundary)];
  for (std::size_t count = 0; count < to.ways.size(); ++count) {
    to.ways[count] += from.ways[count];
    to.regions[count] += from.regions[count];
  }
}

/// Puts `added` tiles on the next cell: 1, or 0 for the wall below the board.
void add_blocked_cell(Boundary boundary, const Fillings& from, int column, std::size_t added,
                      FillingsByBoundary& next) {
  const std::uint8_t above = std::exchange(boundary[column], 0);
  const bool closes = above != 0 && std::ranges::count(boundary, above) == 0;
  Fillings& to = next[with_canonical_labels(boundary)];
  for (std::size_t count = 0; count + added < to.ways.size(); ++count) {
    to.ways[count + added] += from.ways[count];
    to.regions[count + added] += from.regions[count] + (closes ? from.ways[count] : 0);
  }
}

ByTiles count_all_shapes(Size size) {
  const int width = std::min(size.width, size.height);
  FillingsByBoundary fillings;
  fillings[{}].ways[0] = 1;
  for (int cell = 0; cell < size.cells() + width; ++cell) {
    const bool on_board = cell < size.cells();
    FillingsByBoundary next;
    for (const auto& [boundary, from] : fillings) {
      if (on_board) add_free_cell(boundary, from, cell % width, next);
      add_blocked_cell(boundary, from, cell % width, on_board ? 1 : 0, next);
    }
    fillings = std::move(next);
  }
  return fillings[{}].regions;
}

}  // namespace

std::uint64_t ShapeIndex::count_shapes(Size size, int count) {
  static std::mutex mutex;
  // It is never destroyed, because a background job may use it while the process exits.
  static auto& counted = *new std::map<Size, ByTiles>;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = counted.try_emplace(size);
  if (is_new) entry->second = count_all_shapes(size);
  return entry->second[count];
}

}  // namespace loyd::pdb
