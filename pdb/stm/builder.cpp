// The search advances one level at a time, and each shape pulls from its neighbours: an order is
// new at this level if a neighbour has seen the order that leads to it. A move that keeps the
// tiles' order is an OR of two blocks, and any other move applies a BlockPermutation first. With
// the cells coloured like a chessboard, every move changes the number of tiles on dark cells by
// one. A level therefore writes the shapes of one parity and reads those of the other, and threads
// need no locks. Besides the blocks, the search keeps one "seen" bit per entry. At the end, the
// blocks are transposed into the rows of the PDB.
#include "pdb/stm/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/bit_squares.hpp"
#include "pdb/stm/block_permutation.hpp"
#include "pdb/stm/order.hpp"

namespace loyd::pdb {
namespace {

constexpr std::uint64_t kMaxShapes = 1U << 25;

/// A move to another shape.
struct Edge {
  std::uint32_t shape : 25;
  std::uint32_t reorder : 7;  // from * kMaxPatternTiles + to, or 0 if the order does not change.
};
static_assert(sizeof(Edge) == 4 && kMaxPatternTiles * kMaxPatternTiles <= 1 << 7);

/// The shapes of one pattern size, and the moves between them.
struct ShapeGraph {
  std::vector<std::uint32_t> first_edge;
  std::vector<Edge> edges;
  // The shapes, by the parity of their distance to the goal.
  std::array<std::vector<std::uint32_t>, 2> by_parity;
};

template <class Visit>
void for_each_move(const FloodFill& flood, const Shape& shape, Visit visit) {
  for_each_cell(shape.occupied & flood.neighbours(shape.region), [&](int from) {
    for_each_cell(flood.neighbours(only(from)) & shape.region, [&](int to) { visit(from, to); });
  });
}

ShapeGraph connect_shapes(const Pattern& pattern, const ShapeIndex& index, const Control& control) {
  const FloodFill flood(pattern.size);
  const std::vector<Shape> shapes = index.list();
  CellSet dark = 0;
  for (int cell = 0; cell < pattern.size.cells(); ++cell) {
    if (pattern.size.distance(0, cell) % 2 != 0) dark |= only(cell);
  }
  ShapeGraph graph;
  graph.first_edge.resize(shapes.size() + 1);
  for_each_chunk(control, shapes.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      for_each_move(flood, shapes[i], [&](int, int) { ++graph.first_edge[i + 1]; });
    }
  });
  std::partial_sum(graph.first_edge.begin(), graph.first_edge.end(), graph.first_edge.begin());
  graph.edges.resize(graph.first_edge.back());
  for_each_chunk(control, shapes.size(), 4096, [&](std::size_t begin, std::size_t end) {
    Edge* edge = graph.edges.data() + graph.first_edge[begin];
    for (const Shape& shape : std::span(shapes).subspan(begin, end - begin)) {
      for_each_move(flood, shape, [&](int from, int to) {
        const CellSet others = shape.occupied ^ only(from);
        const bool sideways = from - to == 1 || to - from == 1;
        const int before = sideways ? 0 : std::popcount(others & (only(from) - 1));
        const int after = sideways ? 0 : std::popcount(others & (only(to) - 1));
        edge->shape = index.shape(others | only(to), from);
        edge++->reorder = before == after ? 0 : (before * kMaxPatternTiles) + after;
      });
    }
  });
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    graph.by_parity[std::popcount((shapes[i].occupied ^ pattern.tiles) & dark) % 2].push_back(i);
  }
  return graph;
}

class PdbBuilder {
 public:
  PdbBuilder(const Pattern& pattern, const ShapeIndex& index, const Control& control, Isa isa)
      : control_(control),
        isa_(isa),
        orders_(kFactorial[pattern.count()]),
        bytes_(block_bytes(pattern.count())),
        words_(padded_block_bytes(pattern.count()) / 8),
        graph_(connect_shapes(pattern, index, control)),
        table_(MappedBuffer::allocate(index.size() * bytes_)),
        seen_(MappedBuffer::allocate(index.size() * words_ * 8)),
        unseen_(index.size(), orders_),
        grew_(index.size()) {
    for (int from = 0; from < pattern.count(); ++from) {
      for (int to = 0; to < pattern.count(); ++to) {
        if (from == to || std::abs(from - to) >= pattern.size.width) continue;
        reorders_[(from * kMaxPatternTiles) + to] =
            BlockPermutation(pattern.count(), from, to, isa);
      }
    }
    const std::uint32_t goal = index.shape(pattern.tiles, pattern.blank);
    seen(goal)[0] = 1;
    --unseen_[goal];
    grew_[goal] = 1;
  }

  /// Finds the entries at `depth`, and returns how many there are.
  std::uint64_t advance(std::size_t depth) {
    const std::span<const std::uint32_t> shapes = graph_.by_parity[depth % 2];
    const std::size_t chunk = 1 + (kChunkBytes / (words_ * 8));
    std::atomic<std::uint64_t> found = 0;
    for_each_chunk(control_, shapes.size(), chunk, [&](std::size_t begin, std::size_t end) {
      const auto part = shapes.subspan(begin, end - begin);
#if LOYD_HAS_AVX2
      if (isa_ == Isa::avx2) {
        found += pull_avx2(part, (depth & 2) != 0);
        return;
      }
#endif
      found += pull(part, (depth & 2) != 0);
    });
    return found;
  }

  /// Ends the search, and frees most of its memory.
  MappedBuffer take_blocks() {
    seen_ = {};
    return std::move(table_);
  }

 private:
  static constexpr std::size_t kChunkBytes = 1 << 19;

  std::uint64_t* seen(std::size_t shape) {
    return reinterpret_cast<std::uint64_t*>(seen_.bytes().data()) + (shape * words_);
  }
  static std::uint8_t* as_bytes(std::uint64_t* words) {
    return reinterpret_cast<std::uint8_t*>(words);
  }

#if LOYD_HAS_AVX2
  LOYD_AVX2_ENTRY std::uint64_t pull_avx2(std::span<const std::uint32_t> shapes, bool bit) {
    return pull(shapes, bit);
  }
#endif

  std::uint64_t pull(std::span<const std::uint32_t> shapes, bool bit) {
    std::vector<std::uint64_t> blocks(3 * words_);
    std::uint64_t found = 0;
    for (const std::uint32_t shape : shapes) {
      const bool touched = unseen_[shape] > 0 && gather(shape, blocks.data());
      const std::uint32_t added = touched ? record(shape, blocks.data(), bit) : 0;
      assert(added <= unseen_[shape]);
      grew_[shape] = added > 0 ? 1 : 0;
      unseen_[shape] -= added;
      found += added;
    }
    return found;
  }

  /// `reached` holds three blocks, of which the first is zero. ORs into the first block the orders
  /// that the neighbours lead to. Returns whether any neighbour grew at the last level; the other
  /// neighbours have nothing new.
  bool gather(std::uint32_t shape, std::uint64_t* reached) {
    std::uint64_t* const moved = reached + words_;
    bool touched = false;
    for (std::uint32_t i = graph_.first_edge[shape]; i < graph_.first_edge[shape + 1]; ++i) {
      const Edge edge = graph_.edges[i];
      if (grew_[edge.shape] == 0) continue;
      touched = true;
      std::uint64_t* source = seen(edge.shape);
      if (edge.reorder != 0) {
        reorders_[edge.reorder].apply(as_bytes(source), as_bytes(moved), as_bytes(moved + words_));
        source = moved;
      }
      merge(reached, source, words_);
    }
    return touched;
  }

  static void merge(std::uint64_t* __restrict into, const std::uint64_t* __restrict from,
                    std::size_t words) {
    for (std::size_t i = 0; i < words; i += 4) {
      for (std::size_t j = 0; j < 4; ++j) into[i + j] |= from[i + j];
    }
  }

  /// Stores the new orders in `reached`, clears it, and returns the number of new orders.
  std::uint32_t record(std::uint32_t shape, std::uint64_t* __restrict reached, bool bit) {
    const std::size_t words = words_;
    const std::size_t bytes = bytes_;
    std::memset(as_bytes(reached) + bytes, 0, (words * 8) - bytes);
    std::uint64_t* __restrict const known = seen(shape);
    std::uint32_t added = 0;
    for (std::size_t i = 0; i < words; ++i) {
      reached[i] &= ~known[i];
      known[i] |= reached[i];
    }
    for (std::size_t i = 0; i < words; ++i) added += std::popcount(reached[i]);
    if (bit && added > 0) {
      std::uint8_t* __restrict const block = &table_.bytes()[shape * bytes];
      for (std::size_t i = 0; i < bytes; ++i) block[i] |= as_bytes(reached)[i];
    }
    std::fill_n(reached, words, 0);
    return added;
  }

  const Control& control_;
  [[maybe_unused]] Isa isa_;
  std::uint32_t orders_;
  std::size_t bytes_;  // The size of a block of the PDB.
  std::size_t words_;  // The size of a padded block.
  ShapeGraph graph_;
  std::array<BlockPermutation, std::size_t{kMaxPatternTiles} * kMaxPatternTiles> reorders_;
  MappedBuffer table_;
  MappedBuffer seen_;
  std::vector<std::uint32_t> unseen_;
  // Whether the shape gained entries at the last level of its parity.
  std::vector<std::uint8_t> grew_;
};

/// A cache line of the result.
using RowPart = std::uint64_t __attribute__((vector_size(64)));
constexpr std::size_t kShapesAcross = 8 * sizeof(RowPart);

/// Copies `bytes` bytes, which is at most `Most` and nearly always exactly `Most`.
template <std::size_t Most>
void copy_up_to(void* to, const void* from, std::size_t bytes) {
  bytes >= Most ? std::memcpy(to, from, Most) : std::memcpy(to, from, bytes);
}

/// `blocks` has `block_bytes(count)` for each shape. Bit r of block s becomes bit s of row r, and
/// bits past the last shape are 0. Throws Fault::stopped.
MappedBuffer transpose_blocks(std::span<const std::uint8_t> blocks, int count,
                              const Control& control) {
  const std::size_t orders = kFactorial[count];
  const std::size_t block = block_bytes(count);
  const std::size_t row = row_bytes(blocks.size() / block);
  MappedBuffer rows = MappedBuffer::allocate(orders * row);
  std::uint8_t* const out = rows.bytes().data();
  for_each_chunk(
      control, blocks.size() / block, kShapesAcross, [=](std::size_t begin, std::size_t end) {
        for (std::size_t order = 0; order < orders; order += 64) {
          std::array<RowPart, 64> lines{};
          for (std::size_t i = 0; i < end - begin; ++i) {
            std::uint64_t word = 0;
            copy_up_to<8>(&word, &blocks[((begin + i) * block) + (order / 8)], block - (order / 8));
            lines[i % 64][i / 64] = word;
          }
          transpose_squares(lines);
          for (std::size_t i = 0; i < std::min<std::size_t>(64, orders - order); ++i) {
            copy_up_to<64>(out + ((order + i) * row) + (begin / 8), &lines[i],
                           row_bytes(end - begin));
          }
        }
      });
  return rows;
}

}  // namespace

BuildCost build_cost(Size size, int count) {
  const std::uint64_t shapes = ShapeIndex::count_shapes(size, count);
  const std::uint64_t edges = shapes * count * 5 / 2;
  const std::uint64_t table_bytes = row_bytes(shapes) * kFactorial[count];
  const std::uint64_t bookkeeping = (shapes * 32) + (edges * sizeof(Edge));
  // The constants are fitted to the 4x4 and 5x5 PDBs of 6 to 9 tiles on a 2.25 GHz Zen 2 core.
  const double seconds = static_cast<double>(edges) * (60e-9 + (block_bytes(count) * 0.7e-9));
  return {.entries = shapes * kFactorial[count],
          .table_bytes = table_bytes,
          .peak_bytes = table_bytes + (shapes * padded_block_bytes(count)) + bookkeeping,
          .seconds = seconds};
}

PatternDatabase build_pdb(const Pattern& pattern, const Control& control, Isa isa) {
  const BuildCost cost = build_cost(pattern.size, pattern.count());
  if (cost.peak_bytes > control.limits.memory ||
      cost.entries / kFactorial[pattern.count()] >= kMaxShapes) {
    throw Error(
        Fault::limit,
        fmt::format("a table of {} tiles on a {} board needs {} of memory to build",
                    pattern.count(), pattern.size.to_string(), format_bytes(cost.peak_bytes)));
  }
  auto index = ShapeIndex::get(pattern.size, pattern.count());
  PdbBuilder search(pattern, *index, control, isa);
  Histogram histogram = search_levels(search, cost.entries, "", control);
  const MappedBuffer blocks = search.take_blocks();
  return {pattern, std::move(index), transpose_blocks(blocks.bytes(), pattern.count(), control),
          std::move(histogram), blocks.checksum()};
}

}  // namespace loyd::pdb
