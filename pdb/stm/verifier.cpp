#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {
namespace {

/// For each order's rank, returns the rank after the tile at position `from` has moved to position
/// `to`. It enumerates every permutation instead of using `moved_rank`.
std::vector<std::uint32_t> ranks_after(int count, int from, int to) {
  std::vector<std::uint32_t> after(kFactorial[count]);
  std::vector<std::uint8_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  std::vector<std::uint8_t> moved(count);
  do {
    // With the positions doubled, the tile can land just past the last tile that it overtakes.
    std::ranges::transform(positions, moved.begin(), [&](int position) {
      return position == from ? (2 * to) + (to > from ? 2 : 0) : (2 * position) + 1;
    });
    after[order_rank(positions)] = order_rank(moved);
  } while (std::ranges::next_permutation(positions).found);
  return after;
}

/// A breadth-first search that keeps each level as a set of entries.
class ReferenceSearch {
 public:
  ReferenceSearch(const PatternDatabase& table, const Control& control)
      : table_(table),
        control_(control),
        size_(table.pattern().size),
        words_((kFactorial[table.count()] + 63) / 64),
        shapes_(table.index().list()),
        sets_(MappedBuffer::allocate(3 * shapes_.size() * words_ * 8)),
        level_of_(shapes_.size(), kNoLevel) {
    for (int from = 0; from < table.count(); ++from) {
      for (int to = 0; to < table.count(); ++to) {
        if (std::abs(from - to) < size_.width)
          after_[from][to] = ranks_after(table.count(), from, to);
      }
    }
    const std::uint32_t goal = table.index().shape(table.pattern().tiles, table.pattern().blank);
    level(goal)[0] = 1;
    level_of_[goal] = 0;
    settle(goal, 0);
  }

  std::uint64_t advance(int depth) {
    std::atomic<std::uint64_t> found = 0;
    const std::size_t chunk = 1 + (16384 / words_);
    for_each_chunk(control_, shapes_.size(), chunk, [&](std::size_t begin, std::size_t end) {
      std::uint64_t count = 0;
      for (std::size_t shape = begin; shape < end; ++shape) {
        if (parity(shapes_[shape].occupied ^ table_.pattern().tiles) != depth % 2) continue;
        if (collect(shape, depth)) count += settle(shape, depth);
      }
      found += count;
    });
    return found;
  }

  /// Compares every bit of the PDB with the search's result. An entry that the search did not reach
  /// must hold 0.
  std::optional<std::string> compare() {
    constexpr std::size_t kShapesAtOnce = 256;
    const std::uint64_t row_bits = table_.row_bits();
    std::mutex mutex;
    std::optional<std::string> fault;
    for_each_chunk(control_, row_bits, kShapesAtOnce, [&](std::size_t begin, std::size_t end) {
      for (std::size_t order = 0; order < kFactorial[table_.count()]; ++order) {
        for (std::size_t shape = begin; shape < end; ++shape) {
          const unsigned right =
              shape < shapes_.size() ? (ones(shape)[order / 64] >> (order % 64)) & 1 : 0;
          if (table_.bit((order * row_bits) + shape) == right) continue;
          const std::scoped_lock lock(mutex);
          fault = fmt::format("entry {} should hold {}", (order * row_bits) + shape, right);
          return;
        }
      }
    });
    return fault;
  }

 private:
  static constexpr int kNoLevel = -2;

  std::span<std::uint64_t> seen(std::size_t shape) { return set(3 * shape); }
  std::span<std::uint64_t> level(std::size_t shape) { return set((3 * shape) + 1); }
  std::span<std::uint64_t> ones(std::size_t shape) { return set((3 * shape) + 2); }
  std::span<std::uint64_t> set(std::size_t number) {
    return {reinterpret_cast<std::uint64_t*>(sets_.bytes().data()) + (number * words_), words_};
  }

  [[nodiscard]] int parity(CellSet cells) const {
    int sum = 0;
    for_each_cell(cells, [&](int cell) { sum += size_.row(cell) + size_.column(cell); });
    return sum % 2;
  }

  /// Adds to the shape's level every entry that is one move from the previous level.
  bool collect(std::size_t shape, int depth) {
    const auto [occupied, region] = shapes_[shape];
    const std::span<std::uint64_t> into = level(shape);
    bool any = false;
    for_each_cell(occupied, [&](int here) {
      for (const tiles::Direction direction : tiles::kDirections) {
        const int there = here + tiles::offset(size_, direction);
        if (!tiles::can_step(size_, here, direction) || !has(region, there)) continue;
        const CellSet before = occupied ^ only(here) ^ only(there);
        const std::uint32_t source = table_.index().shape(before, here);
        if (level_of_[source] != depth - 1) continue;
        if (!std::exchange(any, true)) std::ranges::fill(into, 0);
        scatter(level(source), std::popcount(before & (only(there) - 1)),
                std::popcount(occupied & (only(here) - 1)), into);
      }
    });
    return any;
  }

  void scatter(std::span<const std::uint64_t> ranks, int from, int to,
               std::span<std::uint64_t> into) const {
    const std::uint32_t* const after = after_[from][to].data();
    for (std::size_t word = 0; word < ranks.size(); ++word) {
      if (from == to) into[word] |= ranks[word];
      for (std::uint64_t bits = from == to ? 0 : ranks[word]; bits != 0; bits &= bits - 1) {
        const std::uint32_t rank = after[(word * 64) + std::countr_zero(bits)];
        into[rank / 64] |= std::uint64_t{1} << (rank % 64);
      }
    }
  }

  /// Removes the entries that were seen before from the shape's level, and records the bit of the
  /// others.
  std::uint64_t settle(std::size_t shape, int depth) {
    std::uint64_t count = 0;
    for (std::size_t word = 0; word < words_; ++word) {
      seen(shape)[word] |= level(shape)[word] &= ~seen(shape)[word];
      if (depth / 2 % 2 != 0) ones(shape)[word] |= level(shape)[word];
      count += std::popcount(level(shape)[word]);
    }
    if (count > 0) level_of_[shape] = depth;
    return count;
  }

  const PatternDatabase& table_;
  const Control& control_;
  Size size_;
  std::size_t words_;
  std::vector<Shape> shapes_;
  MappedBuffer sets_;
  std::vector<int> level_of_;  // The depth of the entries in each shape's level.
  std::array<std::array<std::vector<std::uint32_t>, kMaxPatternTiles>, kMaxPatternTiles> after_;
};

}  // namespace

std::optional<std::string> find_wrong_entry(const PatternDatabase& table, const Control& control) {
  const std::uint64_t needed = (4 * table.bytes().size()) + (table.index().size() * 28ULL);
  if (needed > control.limits.memory) {
    throw Error(Fault::limit,
                fmt::format("a deep check of this table needs {} of memory", format_bytes(needed)));
  }
  ReferenceSearch reference(table, control);
  const std::uint64_t entries = std::uint64_t{table.index().size()} * kFactorial[table.count()];
  const Histogram histogram = search_levels(reference, entries, "deep check", control);
  if (histogram != table.histogram()) return "its histogram is wrong";
  return reference.compare();
}

}  // namespace loyd::pdb
