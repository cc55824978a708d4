#include "pdb/stm/shape_index.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <mutex>
#include <utility>

namespace loyd::pdb {
namespace {

/// Visits the sets of `count` cells in rising order.
template <class Visit>
void for_each_set(Size size, int count, Visit visit) {
  for (std::uint64_t set = only(count) - 1; set <= all_cells(size);) {
    visit(static_cast<CellSet>(set));
    const std::uint64_t carried = set + (set & -set);
    set = carried | ((set ^ carried) >> (2 + std::countr_zero(set)));
  }
}

template <class Visit>
void for_each_region(const FloodFill& flood, Size size, CellSet occupied, Visit visit) {
  for (CellSet free = all_cells(size) & ~occupied; free != 0;) {
    const CellSet region = flood.region(std::countr_zero(free), occupied);
    visit(region);
    free &= ~region;
  }
}

}  // namespace

std::shared_ptr<const ShapeIndex> ShapeIndex::get(Size size, int count) {
  static std::mutex mutex;
  // It is never destroyed, because a background job may use it while the process exits.
  static auto& in_use = *new std::map<std::pair<Size, int>, std::weak_ptr<const ShapeIndex>>;
  const std::scoped_lock lock(mutex);
  std::weak_ptr<const ShapeIndex>& known = in_use[{size, count}];
  std::shared_ptr<const ShapeIndex> index = known.lock();
  if (!index) known = index = std::make_shared<const ShapeIndex>(size, count);
  return index;
}

std::uint64_t ShapeIndex::count_sets(Size size, int count) {
  std::uint64_t sets = 1;
  for (int i = 0; i < count; ++i) sets = sets * (size.cells() - i) / (i + 1);
  return sets;
}

ShapeIndex::ShapeIndex(Size size, int count) : board_(size), count_(count) {
  // Dominoes are pairs of cells along a path that snakes down the board.
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int mirrored = cell + size.width - 1 - (2 * size.column(cell));
    domino_shift_[cell] = (size.row(cell) % 2 == 0 ? cell : mirrored) / 2 * 4;
  }
  const std::uint32_t record_bytes = 4 + ((size.cells() + 3) / 4);
  const std::uint32_t low_bits = std::min(size.cells() / 2, 14);  // Its offsets fit in 16 bits.
  low_.resize(only(low_bits));
  high_.resize(only(size.cells() - low_bits));
  std::array<std::uint16_t, tiles::kMaxSetCells> seen{};
  for (CellSet set = 0; set < low_.size(); ++set) {
    low_[set] = record_bytes * seen[std::popcount(set)]++;
  }

  records_ =
      MappedBuffer::allocate((count_sets(size, count) * record_bytes) + sizeof(std::uint64_t));
  const FloodFill flood(size);
  std::size_t offset = 0;
  for_each_set(size, count, [&](CellSet occupied) {
    if (low_[occupied & (low_.size() - 1)] == 0) high_[occupied >> low_bits] = offset;
    std::uint64_t regions = 0;
    std::uint64_t number = 0;
    for_each_region(flood, size, occupied, [&](CellSet region) {
      assert(number < 16);
      if (number > 0) for_each_cell(region, [&](int c) { regions |= number << domino_shift_[c]; });
      ++number;
    });
    std::uint8_t* const record = &records_.bytes()[offset];
    offset += record_bytes;
    std::memcpy(record, &shapes_, sizeof shapes_);
    std::memcpy(record + sizeof shapes_, &regions, sizeof regions);
    shapes_ += number;
  });
  lookup_ = {low_.data(), high_.data(), records_.bytes().data(), domino_shift_.data(), low_bits};
}

std::vector<Shape> ShapeIndex::list() const {
  std::vector<Shape> shapes;
  shapes.reserve(shapes_);
  const FloodFill flood(board_);
  for_each_set(board_, count_, [&](CellSet occupied) {
    for_each_region(flood, board_, occupied,
                    [&](CellSet region) { shapes.push_back({occupied, region}); });
  });
  return shapes;
}

}  // namespace loyd::pdb
