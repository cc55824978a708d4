#include "pdb/mtm/mtm_index.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <mutex>
#include <utility>

#include "pdb/stm/order.hpp"
#include "pdb/stm/shape_index.hpp"

namespace loyd::pdb {
namespace {

constexpr int kGroupKinds = 4;
constexpr int kGroupTiles = 8;

/// Returns the kinds of one group's tiles, as sorted numbers.
std::vector<int> group_kinds(const MtmPattern& pattern, int group) {
  std::vector<int> kinds;
  for (const char letter : pattern.kinds) {
    if ((letter - 'a') / kGroupKinds == group) kinds.push_back((letter - 'a') % kGroupKinds);
  }
  std::ranges::sort(kinds);
  return kinds;
}

std::uint32_t count_orders(const std::vector<int>& kinds) {
  std::uint32_t orders = kFactorial[kinds.size()];
  for (int kind = 0; kind < kGroupKinds; ++kind)
    orders /= kFactorial[std::ranges::count(kinds, kind)];
  return orders;
}

unsigned order_bits(unsigned kind, std::size_t position) {
  assert(position < kGroupTiles);
  return ((kind & 1) | ((kind & 2) << 7)) << position;
}

Numbering number_codes(std::vector<std::uint16_t> codes) {
  std::ranges::sort(codes);
  std::vector<std::uint16_t> numbers(codes.back() + 1);
  for (std::size_t i = 0; i < codes.size(); ++i) numbers[codes[i]] = i;
  return {std::move(codes), std::move(numbers)};
}

Numbering number_orders(std::vector<int> kinds) {
  std::vector<std::uint16_t> codes;
  do {
    unsigned code = 0;
    for (std::size_t position = 0; position < kinds.size(); ++position)
      code |= order_bits(kinds[position], position);
    codes.push_back(code);
  } while (std::ranges::next_permutation(kinds).found);
  return number_codes(std::move(codes));
}

MtmShapes number_shapes(std::array<int, 2> tiles) {
  const int length = tiles[0] + tiles[1];
  std::vector<std::uint16_t> codes;
  std::vector<Lanes> positions;
  for (unsigned code = 0; code < 1U << length; ++code) {
    if (std::popcount(code) != tiles[1]) continue;
    codes.push_back(code);
    Lanes& lanes = positions.emplace_back();
    lanes.fill(kNoLane);
    std::array next{0, kGroupTiles};
    for (int position = 0; position < length; ++position)
      lanes[next[(code >> position) & 1]++] = position;
  }
  return {number_codes(std::move(codes)), std::move(positions)};
}

/// PDBs share their shape tables, so that a search keeps only one copy in the processor's cache.
std::shared_ptr<const MtmShapes> shared_shapes(std::array<int, 2> tiles) {
  static std::mutex mutex;
  // It is never destroyed, because a background job may use it while the process exits.
  static auto& known = *new std::map<std::array<int, 2>, std::shared_ptr<const MtmShapes>>;
  const std::scoped_lock lock(mutex);
  auto& shapes = known[tiles];
  if (!shapes) shapes = std::make_shared<const MtmShapes>(number_shapes(tiles));
  return shapes;
}

}  // namespace

bool MtmPattern::valid() const {
  const auto fits = [&](int group) {
    const std::size_t count = group_kinds(*this, group).size();
    return count >= 1 && count <= kGroupTiles;
  };
  return std::min(size.width, size.height) >= Size::kMinSide && kinds.size() < Lanes().size() &&
         std::cmp_equal(kinds.size() + 1, size.cells()) && row >= 0 && row < size.height &&
         kinds.find_first_not_of("abcdefgh") == std::string::npos && fits(0) && fits(1);
}

std::vector<int> string_cells(Size size, int blank, Axis axis) {
  std::vector<int> cells;
  for (int i = 0; i < size.cells(); ++i) {
    const int cell = axis == Axis::row ? i : (i % size.height * size.width) + (i / size.height);
    if (cell != blank) cells.push_back(cell);
  }
  return cells;
}

MtmLayout::MtmLayout(const MtmPattern& pattern) {
  assert(pattern.valid());
  std::array<std::uint32_t, 2> orders{};
  for (int group = 0; group < 2; ++group) {
    const std::vector<int> kinds = group_kinds(pattern, group);
    tiles[group] = static_cast<int>(kinds.size());
    orders[group] = count_orders(kinds);
  }
  shapes = ShapeIndex::count_sets({tiles[0] + tiles[1], 1}, tiles[1]);
  for (int axis = 0; axis < 2; ++axis) {
    Side& part = sides[axis];
    part.lines = axis == 0 ? pattern.size.height : pattern.size.width;
    part.rows = orders[axis];
    part.columns = orders[1 - axis];
    part.row_bytes = (part.columns + 7) / 8;
    part.block_bytes = part.rows * part.row_bytes;
    part.start = bytes;
    const std::uint64_t blocks = std::uint64_t{part.lines} * shapes;
    entries += blocks * part.rows * part.columns;
    bytes += (blocks * part.block_bytes) + kPadding;
  }
}

MtmIndex::MtmIndex(const MtmPattern& pattern)
    : MtmLayout(pattern),
      shapes_(shared_shapes(tiles)),
      orders_{number_orders(group_kinds(pattern, 0)), number_orders(group_kinds(pattern, 1))} {
  Lanes string{};
  for (std::size_t i = 0; i < pattern.kinds.size(); ++i) string.at(i) = kind_byte(pattern.kinds[i]);
  goal_ = entry(Axis::row, pattern.row, string);
}

std::uint64_t MtmIndex::entry(Axis axis, int line, const Lanes& string) const {
  unsigned shape = 0;
  std::array<unsigned, 2> codes{};
  std::array<std::size_t, 2> seen{};
  for (int position = 0; position < tiles[0] + tiles[1]; ++position) {
    const unsigned group = string[position] >> 7;
    shape |= group << position;
    codes[group] |= order_bits(string[position] >> 5, seen[group]++);
  }
  const auto major = static_cast<int>(axis);
  const std::uint64_t row = orders_[major].numbers[codes[major]];
  const std::uint64_t start = block(axis, line, shapes_->numbers[shape]);
  return (8 * (start + (row * side(axis).row_bytes))) +
         orders_[1 - major].numbers[codes[1 - major]];
}

}  // namespace loyd::pdb
