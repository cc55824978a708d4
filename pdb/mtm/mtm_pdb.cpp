// The builder is a breadth-first search over whole blocks. Each level writes one side of the PDB
// and reads the other, so threads need no locks. A block has one neighbour for each cell of its
// line, and the step to a neighbour permutes the positions of the string. That permutes the orders
// of each group separately, so the step amounts to a permutation of the block's rows, a
// transposition, and another permutation of rows. Besides the PDB, the search keeps one "seen" bit
// per entry.
#include "pdb/mtm/mtm_pdb.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/bit_squares.hpp"

namespace loyd::pdb {
namespace {

using SquareRow = std::uint16_t __attribute__((vector_size(16)));
/// Sixteen rows of a bit matrix: eight squares of 16 by 16 bits, side by side.
using Squares = std::array<SquareRow, 16>;
constexpr std::uint32_t kSquare = 16;
constexpr std::uint32_t kSquaresWide = 128;

/// Sets `moved[n]` to the number of the order that order n becomes when position p goes to `to[p]`.
void permute_orders(const Numbering& orders, std::span<const std::uint8_t> to,
                    std::vector<std::uint16_t>& moved) {
  std::array<std::uint8_t, 256> spread;
  spread[0] = 0;
  for (std::size_t position = 0; position < to.size(); ++position) {
    const std::size_t half = std::size_t{1} << position;
    const std::uint8_t bit = 1 << to[position];
    for (std::size_t i = 0; i < half; ++i) spread[half + i] = spread[i] | bit;
  }
  moved.resize(orders.codes.size());
  std::ranges::transform(orders.codes, moved.begin(), [&](std::uint16_t code) {
    return orders.numbers[spread[code & 255] | (spread[code >> 8] << 8)];
  });
}

class MtmPdbBuilder {
 public:
  MtmPdbBuilder(const MtmPattern& pattern, const MtmIndex& index, const Control& control)
      : size_(pattern.size),
        index_(index),
        control_(control),
        table_(MappedBuffer::allocate(index.bytes)),
        seen_(MappedBuffer::allocate(index.bytes)) {
    for (const Axis axis : kAxes) {
      const MtmLayout::Side& side = index.side(axis);
      SideState& blocks = of(axis);
      blocks.unseen.assign(std::size_t{side.lines} * index.shapes, side.rows * side.columns);
      blocks.grew.resize(blocks.unseen.size());
      for (int blank = 0; blank < size_.cells(); ++blank) {
        const std::vector<int> other = string_cells(size_, blank, across(axis));
        std::ranges::transform(
            string_cells(size_, blank, axis), blocks.crossing[blank].begin(),
            [&](int cell) { return std::ranges::find(other, cell) - other.begin(); });
      }
    }
    const std::uint64_t goal = index.goal();
    seen_.bytes()[goal / 8] = 1U << (goal % 8);
    const std::size_t block = goal / 8 / index.side(Axis::row).block_bytes;
    --of(Axis::row).unseen[block];
    of(Axis::row).grew[block] = 1;
  }

  /// Finds the entries at `depth`, and returns how many there are.
  std::uint64_t advance(std::size_t depth) {
    const Axis axis = kAxes[depth % 2];
    SideState& blocks = of(axis);
    const std::size_t chunk = 1 + (kChunkBytes / (index_.side(axis).block_bytes + 64));
    std::atomic<std::uint64_t> found = 0;
    for_each_chunk(control_, blocks.grew.size(), chunk, [&](std::size_t begin, std::size_t end) {
      Scratch scratch(index_.side(axis));
      std::uint64_t sum = 0;
      for (std::size_t block = begin; block < end; ++block) {
        const bool touched = blocks.unseen[block] > 0 && gather(axis, block, scratch);
        const std::uint32_t added = touched ? record(axis, block, scratch, (depth & 2) != 0) : 0;
        assert(added <= blocks.unseen[block]);
        blocks.grew[block] = added > 0 ? 1 : 0;
        blocks.unseen[block] -= added;
        sum += added;
      }
      found += sum;
    });
    return found;
  }

  MappedBuffer take_table() { return std::move(table_); }

 private:
  static constexpr std::size_t kChunkBytes = 1 << 18;

  /// The state of one side's blocks.
  struct SideState {
    std::vector<std::uint32_t> unseen;
    // Whether the block gained entries at this side's last level.
    std::vector<std::uint8_t> grew;
    // For each cell of the blank, where each position lies in the other axis's string.
    std::array<Lanes, 16> crossing{};
  };
  struct Scratch {
    std::vector<std::uint8_t> reached;       // A padded block, which is all zero between uses.
    std::vector<std::uint16_t> source_rows;  // For each column of `reached`.
    std::vector<std::uint16_t> target_rows;  // For each column of the neighbour.

    explicit Scratch(const MtmLayout::Side& side) : reached(side.block_bytes + 8) {}
  };

  SideState& of(Axis axis) { return sides_[static_cast<int>(axis)]; }

  /// Marks in `scratch` the entries that are reachable from the neighbours that grew at the last
  /// level. Returns whether there were any such neighbours.
  bool gather(Axis axis, std::size_t block, Scratch& scratch) {
    const MtmShapes& shapes = index_.shape_numbers();
    const int line = static_cast<int>(block / index_.shapes);
    const Lanes& positions = shapes.positions[block % index_.shapes];
    const auto major = static_cast<int>(axis);
    bool touched = false;
    for (std::uint32_t other = 0; other < index_.side(across(axis)).lines; ++other) {
      const int blank =
          axis == Axis::row ? (line * size_.width) + other : (other * size_.width) + line;
      const Lanes& crossing = of(axis).crossing[blank];
      unsigned code = 0;
      for (int i = 0; i < index_.tiles[1]; ++i) code |= 1U << crossing[positions[8 + i]];
      const std::uint32_t shape = shapes.numbers[code];
      if (of(across(axis)).grew[(other * index_.shapes) + shape] == 0) continue;
      touched = true;

      const std::array group_positions{~code, code};
      // For the major group this is the inverse permutation.
      std::array<std::array<std::uint8_t, 8>, 2> to{};
      for (int group = 0; group < 2; ++group) {
        for (int i = 0; i < index_.tiles[group]; ++i) {
          const unsigned earlier = (1U << crossing[positions[(8 * group) + i]]) - 1;
          const int there = std::popcount(group_positions[group] & earlier);
          to[group][group == major ? there : i] = group == major ? i : there;
        }
        permute_orders(index_.orders(group), std::span(to[group]).first(index_.tiles[group]),
                       group == major ? scratch.target_rows : scratch.source_rows);
      }
      pull(&seen_.bytes()[index_.block(across(axis), other, shape)], axis, scratch);
    }
    return touched;
  }

  /// ORs the transpose of the block at `source` into `scratch`.
  void pull(const std::uint8_t* source, Axis axis, Scratch& scratch) const {
    const MtmLayout::Side side = index_.side(axis);
    const std::size_t source_bytes = index_.side(across(axis)).row_bytes;
    for (std::uint32_t column = 0; column < side.columns; column += kSquare) {
      const std::uint32_t height = std::min(kSquare, side.columns - column);
      std::uint8_t* const out = &scratch.reached[column / 8];
      for (std::uint32_t first = 0; first < side.rows; first += kSquaresWide) {
        Squares rows{};
        SquareRow any{};
        for (std::uint32_t i = 0; i < height; ++i) {
          const std::size_t row = scratch.source_rows[column + i];
          std::memcpy(&rows[i], source + (row * source_bytes) + (first / 8), sizeof rows[i]);
          any |= rows[i];
        }
        if (std::bit_cast<std::array<std::uint64_t, 2>>(any) == std::array<std::uint64_t, 2>{}) {
          continue;
        }
        transpose_squares(rows);
        const std::uint16_t* const targets = &scratch.target_rows[first];
        const std::uint32_t width = std::min(kSquaresWide, side.rows - first);
        for (std::uint32_t i = 0; i < width; ++i) {
          std::uint8_t* const at = out + (std::size_t{targets[i]} * side.row_bytes);
          std::uint16_t bits = 0;
          std::memcpy(&bits, at, sizeof bits);
          bits |= rows[i % kSquare][i / kSquare];
          std::memcpy(at, &bits, sizeof bits);
        }
      }
    }
  }

  /// Stores the new entries in `scratch`, clears it, and returns the number of new entries.
  std::uint32_t record(Axis axis, std::size_t block, Scratch& scratch, bool bit) {
    const std::size_t bytes = index_.side(axis).block_bytes;
    const std::size_t start = index_.side(axis).start + (block * bytes);
    std::uint8_t* __restrict const reached = scratch.reached.data();
    std::uint8_t* __restrict const known = &seen_.bytes()[start];
    std::uint8_t* __restrict const stored = &table_.bytes()[start];
    for (std::size_t i = 0; i < bytes; ++i) {
      reached[i] &= ~known[i];
      known[i] |= reached[i];
    }
    std::uint32_t added = 0;
    for (std::size_t i = 0; i < bytes; i += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, reached + i, sizeof word);
      if (word != 0) added += std::popcount(word);
    }
    if (bit && added > 0) {
      for (std::size_t i = 0; i < bytes; ++i) stored[i] |= reached[i];
    }
    std::fill_n(reached, bytes, 0);
    return added;
  }

  Size size_;
  const MtmIndex& index_;
  const Control& control_;
  MappedBuffer table_;
  MappedBuffer seen_;
  std::array<SideState, 2> sides_;
};

}  // namespace

BuildCost build_cost(const MtmPattern& pattern) {
  const MtmLayout layout(pattern);
  const double steps = static_cast<double>(layout.shapes) * pattern.size.cells();
  const double block = layout.sides[0].rows * layout.sides[0].columns;
  // The constants are fitted to the 4x4 PDBs on a 2.25 GHz Zen 2 core.
  return {.entries = layout.entries,
          .table_bytes = layout.bytes,
          .peak_bytes = 2 * layout.bytes,
          .seconds = steps * (2e-6 + (block * 3.3e-9))};
}

MtmPdb build_mtm_pdb(const MtmPattern& pattern, const Control& control) {
  const BuildCost cost = build_cost(pattern);
  if (cost.peak_bytes > control.limits.memory) {
    throw Error(Fault::limit, fmt::format("a multi-tile table needs {} of memory to build",
                                          format_bytes(cost.peak_bytes)));
  }
  MtmPdb table{.pattern = pattern, .index = MtmIndex(pattern), .bits = {}, .histogram = {}};
  MtmPdbBuilder builder(pattern, table.index, control);
  table.histogram = search_levels(builder, cost.entries, "", control);
  table.bits = builder.take_table();
  table.bits.freeze();
  return table;
}

}  // namespace loyd::pdb
