#include "pdb/partial/table_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/partial/partial_table.hpp"

namespace loyd::partial {
namespace {

static_assert(std::endian::native == std::endian::little,
              "the table is written in words, and read in bytes");

std::span<std::uint64_t> words_of(MappedBuffer& buffer) {
  return {reinterpret_cast<std::uint64_t*>(buffer.bytes().data()), buffer.bytes().size() / 8};
}

class TableBuilder {
 public:
  TableBuilder(const AbstractSpace& space, const Control& control)
      : space_(space),
        control_(control),
        entries_(MappedBuffer::allocate(bytes_of_entries(space.entries()))),
        expanded_(MappedBuffer::allocate(entries_.bytes().size() / 2)) {}

  MappedBuffer run() && {
    for_each_chunk(control_, words_.size(), kChunk, [&](std::size_t begin, std::size_t end) {
      std::ranges::fill(words_.subspan(begin, end - begin), ~std::uint64_t{0});
    });
    LimitChecker checker(control_.limits);
    space_.for_each_goal([&](const AbstractSpace::State& goal) {
      checker.spend();
      reach(space_.entry(goal.placement, goal.blank), 0);
    });
    const int cells = space_.pattern().region.cells();
    const double states =
        count_placements(cells, space_.pattern().classes) * (cells - space_.index().tiles());
    std::atomic<std::uint64_t> done = 0;
    for (unsigned distance = 0;; ++distance) {
      const std::uint64_t before = done;
      for_each_chunk(control_, words_.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        done += expand(begin, end, distance);
      });
      if (done == before) return std::move(entries_);
      if (!control_.on_progress) continue;
      control_.on_progress(
          {fmt::format("distance {}", distance), static_cast<double>(done) / states});
    }
  }

 private:
  static constexpr std::size_t kChunk = 1 << 13;
  static constexpr std::uint64_t kEntriesPerWord = 32;
  static constexpr std::uint64_t kLowBits = 0x5555'5555'5555'5555;

  /// Threads that reach an entry at the same time give it the same residue.
  void reach(std::uint64_t entry, std::uint64_t residue) const {
    const std::atomic_ref word(words_[entry / kEntriesPerWord]);
    const unsigned shift = 2 * (entry % kEntriesPerWord);
    if (((word.load(std::memory_order_relaxed) >> shift) & 3) != kUnreachedEntry) return;
    word.fetch_and(~((residue ^ kUnreachedEntry) << shift), std::memory_order_relaxed);
  }

  /// Returns the low bit of each entry of a word that has the residue and has not been expanded,
  /// and marks those entries as expanded. Two words of entries interleave their marks in one word.
  [[nodiscard]] std::uint64_t take_frontier(std::size_t word, unsigned residue) const {
    const std::uint64_t difference =
        std::atomic_ref(words_[word]).load(std::memory_order_relaxed) ^ (kLowBits * residue);
    std::uint64_t& marks = marks_[word / 2];
    const std::uint64_t frontier =
        ~(difference | (difference >> 1) | (marks >> (word % 2))) & kLowBits;
    if (frontier != 0) marks |= frontier << (word % 2);
    return frontier;
  }

  /// Expands the entries of these words that are at the distance, and returns their number. The
  /// successors are prefetched, and written a batch at a time.
  [[nodiscard]] std::uint64_t expand(std::size_t begin, std::size_t end, unsigned distance) const {
    constexpr std::size_t kBatch = 256;
    std::vector<std::uint64_t> successors;
    const auto write_successors = [&] {
      for (const std::uint64_t entry : successors) reach(entry, (distance + 1) % 3);
      successors.clear();
    };
    const std::uint64_t cells = space_.pattern().region.cells();
    AbstractSpace::State state = space_.state_of(0);
    std::uint64_t count = 0;
    for (std::size_t word = begin; word < end; ++word) {
      for (std::uint64_t bits = take_frontier(word, distance % 3); bits != 0; bits &= bits - 1) {
        const std::uint64_t entry = (word * kEntriesPerWord) + (std::countr_zero(bits) / 2);
        if (entry >= space_.entry(state.placement, 0) + cells) state = space_.state_of(entry);
        state.blank = static_cast<int>(entry - space_.entry(state.placement, 0));
        space_.for_each_successor(state, [&](const AbstractSpace::State& next) {
          successors.push_back(space_.entry(next.placement, next.blank));
          __builtin_prefetch(&words_[successors.back() / kEntriesPerWord]);
        });
        ++count;
      }
      if (successors.size() >= kBatch) write_successors();
    }
    write_successors();
    return count;
  }

  const AbstractSpace& space_;
  const Control& control_;
  MappedBuffer entries_;
  MappedBuffer expanded_;
  std::span<std::uint64_t> words_ = words_of(entries_);
  std::span<std::uint64_t> marks_ = words_of(expanded_);
};

}  // namespace

MappedBuffer build_entries(const AbstractSpace& space, const Control& control) {
  return TableBuilder(space, control).run();
}

}  // namespace loyd::partial
