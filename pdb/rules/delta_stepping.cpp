// The search is delta-stepping (Meyer and Sanders, 2003) over the reversed rules. It settles one
// band of distances at a time. Within a band, threads expand states in order of rank, and expand a
// state again if its distance falls. With unit costs it is a breadth-first search. Bit sets take
// the place of queues, so the search needs two bits for each entry beside the table.
#include "pdb/rules/delta_stepping.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <limits>
#include <mutex>
#include <vector>

#include "engine/base/dispatch.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "engine/base/parallel/chunks.hpp"

namespace loyd::rules {
namespace {

/// A set of ranks that threads may share. It knows which of its chunks may have members.
class RankSet {
 public:
  static constexpr std::size_t kChunkRanks = 4096;

  explicit RankSet(std::size_t ranks)
      : is_marked_((ranks + kChunkRanks - 1) / kChunkRanks),
        bits_(MappedBuffer::allocate(is_marked_.size() * kChunkRanks / 8)) {}

  void prefetch(std::uint32_t rank) { __builtin_prefetch(&word(rank / 64), 1); }

  void insert(std::uint32_t rank) { insert_word(rank / 64, 1ULL << (rank % 64)); }
  void insert_word(std::size_t index, std::uint64_t members) {
    if (members == 0) return;
    std::atomic_ref(word(index)) |= members;
    std::atomic<bool>& is_marked = is_marked_[index * 64 / kChunkRanks];
    if (!is_marked) is_marked = true;
  }

  [[nodiscard]] std::vector<std::uint32_t> marked_chunks() const {
    std::vector<std::uint32_t> chunks;
    for (std::size_t chunk = 0; chunk < is_marked_.size(); ++chunk) {
      if (is_marked_[chunk]) chunks.push_back(chunk);
    }
    return chunks;
  }

  /// Removes the chunk's members, and calls `visit(index of a word, its members)`.
  void take_chunk(std::size_t chunk, auto visit) {
    is_marked_[chunk] = false;
    for (std::size_t i = chunk * kChunkRanks / 64; i < (chunk + 1) * kChunkRanks / 64; ++i) {
      if (const std::atomic_ref members(word(i)); members != 0) visit(i, members.exchange(0));
    }
  }

 private:
  std::uint64_t& word(std::size_t index) {
    return reinterpret_cast<std::uint64_t*>(bits_.bytes().data())[index];
  }

  std::vector<std::atomic<bool>> is_marked_;
  MappedBuffer bits_;
};

/// A wider band needs fewer passes, but expands more states twice.
Cost band_width(const RuleSet& rules) { return std::max<Cost>(1, rules.typical_cost() / 4); }

template <class Entry, std::size_t Words>
class DeltaStepping {
 public:
  DeltaStepping(const Layout& layout, const AbstractSpace& space, const StateIndex& index,
                Entry* entries, const Control& control)
      : layout_(layout),
        space_(space),
        index_(index),
        entries_(entries),
        control_(control),
        backward_(layout, space.rule_set.domain_sizes, space.rule_set.reversed_rules()),
        band_width_(band_width(space.rule_set)),
        in_band_(index.size()),
        beyond_band_(index.size()) {
    for (const auto& variable : space.charged_variables) {
      charges_.push_back(variable ? CostOwnership{layout[*variable], space.owned[*variable].data()}
                                  : CostOwnership{{}, &kOwned});
    }
  }

  void run() {
    constexpr std::size_t kEntriesPerFill = 1 << 20;
    for_each_chunk(control_, index_.size(), kEntriesPerFill, [&](auto begin, auto end) {
      std::fill(entries_ + begin, entries_ + end, kUnreached);
    });
    band_end_ = band_width_;
    LimitChecker checker(control_.limits);
    for_each_goal_state(space_.rule_set, space_.states.components, space_.states.invariant, checker,
                        [&](const State& goal) {
                          lower({rank_of(layout_.pack<Words>(goal)), 0});
                          return true;
                        });
    do {
      while (for_each_marked_chunk(in_band_, [&](std::size_t chunk) { expand_chunk(chunk); })) {
      }
    } while (begin_next_band());
  }

 private:
  static constexpr Entry kUnreached = std::numeric_limits<Entry>::max();
  static constexpr std::uint8_t kOwned = 1;

  /// A move has its rule's cost if the predecessor's value in the field is owned.
  struct CostOwnership {
    Field field;
    const std::uint8_t* owned;
  };
  struct Arrival {
    std::uint32_t rank;
    Entry distance;
  };

  [[nodiscard, gnu::always_inline]] std::uint32_t rank_of(const PackedState<Words>& state) const {
    return index_.rank(index_.own_view(), bytes_of(state));
  }
  [[nodiscard]] Entry distance_of(std::size_t rank) const {
    return std::atomic_ref(entries_[rank]).load(std::memory_order_relaxed);
  }

  /// Returns false if the set is empty.
  bool for_each_marked_chunk(const RankSet& set, const auto& visit) {
    constexpr std::size_t kChunksPerTask = 2;
    const std::vector<std::uint32_t> chunks = set.marked_chunks();
    Control shared = control_;
    if (chunks.size() <= kChunksPerTask) shared.crew = &Executor::sequential();
    for_each_chunk(shared, chunks.size(), kChunksPerTask, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) call_with(best_isa(), [&] { visit(chunks[i]); });
    });
    return !chunks.empty();
  }

  /// Returns whether the distance has fallen, and lies beyond the band.
  [[gnu::always_inline]] bool lower(Arrival arrival) {
    const std::atomic_ref entry(entries_[arrival.rank]);
    for (Entry known = entry.load(std::memory_order_relaxed); arrival.distance < known;) {
      if (!entry.compare_exchange_weak(known, arrival.distance)) continue;
      const bool is_beyond = arrival.distance >= band_end_;
      (is_beyond ? beyond_band_ : in_band_).insert(arrival.rank);
      return is_beyond;
    }
    return false;
  }

  /// Arrivals are gathered in batches, so that their cache misses overlap.
  void expand_chunk(std::size_t chunk) {
    std::array<Arrival, 128> batch;  // NOLINT(*-member-init): only the first `count` are read.
    std::size_t count = 0;
    Entry least_beyond = kUnreached;
    LimitChecker checker(control_.limits);
    const auto flush = [&] {
      checker.spend(4 * count);
      std::size_t lower_ones = 0;
      for (const Arrival arrival : std::span(batch).first(std::exchange(count, 0))) {
        batch[lower_ones] = arrival;
        lower_ones += arrival.distance < distance_of(arrival.rank) ? 1 : 0;
      }
      const std::span lowering = std::span(batch).first(lower_ones);
      for (const Arrival arrival : lowering) {
        (arrival.distance >= band_end_ ? beyond_band_ : in_band_).prefetch(arrival.rank);
      }
      for (const Arrival arrival : lowering) {
        if (lower(arrival)) least_beyond = std::min(least_beyond, arrival.distance);
      }
    };
    StateIndex::Cursor cursor(index_);
    PackedState<Words> state{};
    std::size_t expanded = 0;
    in_band_.take_chunk(chunk, [&](std::size_t word, std::uint64_t members) {
      for (; members != 0; members &= members - 1, ++expanded) {
        const std::uint32_t rank = (word * 64) + std::countr_zero(members);
        const Cost distance = distance_of(rank);
        cursor.seek(rank, reinterpret_cast<std::uint8_t*>(state.data()));
        backward_.for_each_result(state, [&](std::size_t rule, const PackedState<Words>& before) {
          const CostOwnership& charge = charges_[rule];
          const Cost cost =
              Cost{backward_.cost(rule)} * charge.owned[charge.field.in(before.data())];
          const Arrival arrival{
              rank_of(before), static_cast<Entry>(std::min<Cost>(distance + cost, kUnreached - 1))};
          __builtin_prefetch(&entries_[arrival.rank]);
          batch[count++] = arrival;
          if (count == batch.size()) flush();
        });
      }
    });
    flush();
    record_beyond(least_beyond);
    expanded_ += expanded;
  }

  void record_beyond(Entry distance) {
    for (Entry least = least_beyond_;
         distance < least && !least_beyond_.compare_exchange_weak(least, distance);) {
    }
  }

  /// Returns false if no state is left.
  bool begin_next_band() {
    if (least_beyond_ == kUnreached) return false;
    const Cost settled_end = std::exchange(band_end_, least_beyond_ + band_width_);
    least_beyond_ = kUnreached;
    for_each_marked_chunk(beyond_band_, [&](std::size_t chunk) {
      Entry least = kUnreached;
      beyond_band_.take_chunk(chunk, [&](std::size_t word, std::uint64_t members) {
        std::uint64_t within = 0;
        std::uint64_t beyond = 0;
        for (; members != 0; members &= members - 1) {
          const Entry distance = distance_of((word * 64) + std::countr_zero(members));
          if (distance < settled_end) continue;
          (distance < band_end_ ? within : beyond) |= members & -members;
          if (distance >= band_end_) least = std::min(least, distance);
        }
        in_band_.insert_word(word, within);
        beyond_band_.insert_word(word, beyond);
      });
      record_beyond(least);
    });
    if (control_.on_progress) {
      const double share = static_cast<double>(expanded_) / static_cast<double>(index_.size());
      control_.on_progress({"table", std::min(share, 1.0)});
    }
    return true;
  }

  const Layout& layout_;
  const AbstractSpace& space_;
  const StateIndex& index_;
  Entry* entries_;
  const Control& control_;
  PackedRules backward_;
  std::vector<CostOwnership> charges_;  // By rule.
  Cost band_width_;
  Cost band_end_ = 0;
  RankSet in_band_;      // The states of the band that wait to be expanded.
  RankSet beyond_band_;  // Some of these may have moved into an earlier band since.
  std::atomic<Entry> least_beyond_ = kUnreached;
  std::atomic<std::size_t> expanded_ = 0;
};

}  // namespace

void fill_distances(const Layout& layout, const AbstractSpace& space, const StateIndex& index,
                    std::span<std::uint8_t> entries, std::size_t entry_bytes,
                    const Control& control) {
  const auto fill = [&]<class Entry>(Entry* typed) {
    with_words(layout, [&](auto words) {
      DeltaStepping<Entry, words>(layout, space, index, typed, control).run();
    });
  };
  if (entry_bytes == 1) return fill(entries.data());
  if (entry_bytes == 2) return fill(reinterpret_cast<std::uint16_t*>(entries.data()));
  fill(reinterpret_cast<std::uint32_t*>(entries.data()));
}

}  // namespace loyd::rules
