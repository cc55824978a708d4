#include "heuristics/pdb/mtm_pdb_heuristic.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "engine/base/error.hpp"

#if LOYD_HAS_AVX2
#include <immintrin.h>
#endif

namespace loyd {
namespace {

Axis axis_under(const Symmetry& symmetry, Axis axis) {
  return symmetry.transpose ? across(axis) : axis;
}

int line_of(Size size, int cell, Axis axis) {
  return axis == Axis::row ? size.row(cell) : size.column(cell);
}

/// Bit i says whether value i is at least `least`. All are below 128.
unsigned values_from(const SlideNode& node, unsigned least) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  const auto values = std::bit_cast<std::uint64_t>(node.values);
  return ((((values | (kOnes << 7)) - (least * kOnes)) & (kOnes << 7)) * 0x0002040810204081) >> 56;
}

#if LOYD_HAS_AVX2
/// SlideReading::entry in three byte shuffles.
struct LocateSlideAvx2 {
  LOYD_AVX2 static __m128i load(const Lanes& lanes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(lanes.data()));
  }

  LOYD_AVX2 std::uint64_t operator()(const SlideReading& reading, const SlideNode& node) const {
    const SlideReading::View& view = reading.views[static_cast<int>(node.next)][node.blank];
    const __m128i packed = _mm_cvtsi64_si128(static_cast<std::int64_t>(node.board));
    const __m128i tiles =
        _mm_and_si128(_mm_unpacklo_epi8(packed, _mm_srli_epi64(packed, 4)), _mm_set1_epi8(15));
    const __m128i string =
        _mm_shuffle_epi8(_mm_shuffle_epi8(load(reading.kinds), tiles), load(view.string));
    const std::uint64_t shape = reading.shape_numbers[_mm_movemask_epi8(string)];
    const __m128i groups = _mm_shuffle_epi8(string, load(reading.shape_places[shape]));
    const __m128i high = _mm_add_epi8(groups, groups);
    const __m128i low = _mm_add_epi8(high, high);
    const unsigned first =
        reading.order_numbers[0][_mm_movemask_epi8(_mm_unpacklo_epi64(low, high))];
    const unsigned second =
        reading.order_numbers[1][_mm_movemask_epi8(_mm_unpackhi_epi64(low, high))];
    return view.first + (shape * view.block_bits) + (first * view.strides[0]) +
           (second * view.strides[1]);
  }
};
#endif

}  // namespace

SlideReading::SlideReading(const Puzzle& puzzle, const SlideTable& read, const Symmetry& through)
    : bits(read.bits.bytes().data()),
      shape_numbers(read.index.shape_numbers().numbers.data()),
      shape_places(read.index.shape_numbers().places.data()),
      order_numbers{read.index.orders(0).numbers.data(), read.index.orders(1).numbers.data()},
      table(&read),
      symmetry(through) {
  const Size size = symmetry.to();
  Lanes origin{};
  for (int cell = 0; cell < size.cells(); ++cell) origin[symmetry.cell(cell)] = cell;
  const std::vector<int> homes = string_cells(size, symmetry.cell(puzzle.blank_home), Axis::row);
  for (std::size_t place = 0; place < homes.size(); ++place) {
    kinds[origin[homes[place]] ^ puzzle.blank_home] = kind_byte(read.pattern.kinds[place]);
  }
  for (const Axis next : kAxes) {
    const Axis axis = axis_under(symmetry, next);
    const SlideLayout::Side& side = read.index.side(axis);
    for (int blank = 0; blank < size.cells(); ++blank) {
      View& view = views[static_cast<int>(next)][origin[blank]];
      view.string.fill(kNoLane);
      std::ranges::transform(string_cells(size, blank, axis), view.string.begin(),
                             [&](int cell) { return origin[cell]; });
      view.first = 8 * read.index.block(axis, line_of(size, blank, axis), 0);
      view.block_bits = 8 * side.block_bytes;
      view.strides = {1, 1};
      view.strides[static_cast<int>(axis)] = 8 * side.row_bytes;
    }
  }
}

std::uint64_t SlideReading::entry(const SlideNode& node) const {
  const Lanes& cells = views[static_cast<int>(node.next)][node.blank].string;
  Lanes string{};
  for (int place = 0; cells[place] != kNoLane; ++place) {
    string[place] = kinds[(node.board >> (4 * cells[place])) & 15];
  }
  const Axis axis = axis_under(symmetry, node.next);
  return table->index.entry(axis, line_of(symmetry.to(), symmetry.cell(node.blank), axis), string);
}

int SlideReading::distance(const SlideNode& start) const {
  SlideNode node = start;
  const Size size = symmetry.from;
  const auto most = static_cast<int>(table->histogram.size());
  for (int steps = 0; steps < most; ++steps) {
    const std::uint64_t here = entry(node);
    if (here == table->index.goal()) return steps;
    // Bit 1 changes on the way down from an even distance, and stays from an odd one.
    const unsigned wanted =
        table->bit(here) ^ (axis_under(symmetry, node.next) == Axis::row ? 1 : 0);
    const SlideNode from = node;
    node.next = across(from.next);
    for (int cell = 0; cell < size.cells(); ++cell) {
      if (line_of(size, cell, from.next) != line_of(size, from.blank, from.next)) continue;
      node.board = Slide(size, from.blank, cell)(from.board);
      node.blank = cell;
      if (table->bit(entry(node)) == wanted) break;
    }
  }
  throw Error(Fault::damaged, "a multi-tile table does not lead to its goal");
}

SlideHeuristic::SlideHeuristic(const Puzzle& puzzle, SlideTables tables, Isa isa)
    : tables_(std::move(tables)), isa_(isa) {
  std::array<std::vector<SlideReading>, 2> by_last;
  for (const auto& table : tables_) {
    for (const Symmetry& symmetry : Symmetry::all(puzzle.size)) {
      const SlidePattern& pattern = table->pattern;
      if (symmetry.to() != pattern.size ||
          pattern.size.row(symmetry.cell(puzzle.blank_home)) != pattern.row) {
        continue;
      }
      by_last[symmetry.transpose ? 1 : 0].emplace_back(puzzle, *table, symmetry);
    }
  }
  if (by_last[0].empty() || by_last[1].empty())
    throw std::logic_error("a multi-tile table is missing");
  count_ =
      std::min<std::size_t>(std::max(by_last[0].size(), by_last[1].size()), SlideNode::kReadings);
  for (const auto& readings : by_last) {
    for (std::size_t i = 0; i < count_; ++i) readings_.push_back(readings[i % readings.size()]);
  }
}

void SlideHeuristic::evaluate(SlideNode& node) const {
  const SlideReading* const readings = &readings_[static_cast<int>(node.last) * count_];
  for (std::size_t i = 0; i < count_; ++i) node.values[i] = readings[i].distance(node);
}

/// Each pass reads one more value of every node that is still alive. Only a value that was at its
/// limit in the parent can end a child, so those are read first.
template <class Locate>
std::size_t SlideHeuristic::sift_with(Locate locate, std::span<SlideNode> nodes, int bound,
                                      std::uint16_t* __restrict kept, Counters& counters) const {
  struct Probe {
    const std::uint8_t* byte;
    std::uint16_t unread;  // A bit for each value at its limit, then one for each of the others.
    std::uint8_t bit;
    std::uint8_t reading;
  };
  std::array<Probe, kMaxSlideBatch> probes;
  const SlideReading* const readings = readings_.data();
  const std::size_t count = count_;
  const unsigned all = (1U << count) - 1;
  std::size_t alive = nodes.size();
  for (std::size_t i = 0; i < alive; ++i) {
    const unsigned tight = values_from(nodes[i], bound - nodes[i].depth) & all;
    probes[i].unread = tight | ((all ^ tight) << 8);
    kept[i] = i;
  }
  for (std::size_t pass = 0; pass < count; ++pass) {
    for (std::size_t i = 0; i < alive; ++i) {
      const SlideNode& node = nodes[kept[i]];
      const unsigned unread = probes[i].unread;
      const unsigned which = std::countr_zero(unread) % 8;
      const SlideReading& reading = readings[(static_cast<std::size_t>(node.last) * count) + which];
      const std::uint64_t entry = locate(reading, node);
      const std::uint8_t* const byte = reading.bits + (entry / 8);
      __builtin_prefetch(byte);
      probes[i] = {byte, static_cast<std::uint16_t>(unread & (unread - 1)),
                   static_cast<std::uint8_t>(entry % 8), static_cast<std::uint8_t>(which)};
    }
    counters.lookups += alive;
    std::size_t left = 0;
    for (std::size_t i = 0; i < alive; ++i) {
      const Probe probe = probes[i];
      const std::uint16_t index = kept[i];
      SlideNode& node = nodes[index];
      const int up = node.values[probe.reading] + 1;
      const int value = up - (2 * (((*probe.byte >> probe.bit) ^ (up >> 1)) & 1));
      node.values[probe.reading] = value;
      probes[left].unread = probe.unread;
      kept[left] = index;
      left += node.depth + value < bound ? 1 : 0;
    }
    alive = left;
  }
  return alive;
}

#if LOYD_HAS_AVX2
LOYD_AVX2_ENTRY std::size_t SlideHeuristic::sift_avx2(std::span<SlideNode> nodes, int bound,
                                                      std::uint16_t* kept,
                                                      Counters& counters) const {
  return sift_with(LocateSlideAvx2(), nodes, bound, kept, counters);
}
#endif

std::size_t SlideHeuristic::sift(std::span<SlideNode> nodes, int bound, std::uint16_t* kept,
                                 Counters& counters) const {
#if LOYD_HAS_AVX2
  if (isa_ == Isa::avx2) return sift_avx2(nodes, bound, kept, counters);
#endif
  const auto locate = [](const SlideReading& reading, const SlideNode& node) {
    return reading.entry(node);
  };
  return sift_with(locate, nodes, bound, kept, counters);
}

}  // namespace loyd
