// Internal. A hash table that stores each state once, and numbers the states in insertion order.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/search/containers/key.hpp"
#include "engine/search/containers/segmented_vector.hpp"

namespace loyd {

using NodeId = std::uint32_t;

struct NoData {};

/// Rows of a key and its `Data`, and an open-addressing index over them with linear probing.
///
/// With 2^k slots, a slot's low k bits are its row's number plus 1, and its other bits come from
/// the hash, so a probe seldom reads a row that does not match. The index is at most 3/4 full,
/// which is 5.3 to 10.7 bytes a state. It is rebuilt from the rows, so the old one is freed first.
/// A Dense domain has one slot for each state instead.
///
/// Members that add a row throw Fault::limit or Fault::stopped. After that, only the rows are
/// valid.
template <Domain D, class Data = NoData>
class StateTable {
 public:
  struct Row {
    Key<D> key;
    [[no_unique_address]] Data data;
  };
  static constexpr std::size_t kMaxRows = (std::size_t{1} << 31) - 1;

  StateTable(const D& domain, MemoryBudget& budget, const Limits& limits)
      : domain_(domain), budget_(budget), limits_(limits), rows_(budget) {}
  ~StateTable() { budget_.release(owned_); }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] Row& operator[](NodeId id) { return rows_[id]; }
  [[nodiscard]] const Row& operator[](NodeId id) const { return rows_[id]; }
  [[nodiscard]] D::State state(NodeId id) const { return state_of(domain_, rows_[id].key); }

  [[nodiscard]] static std::uint64_t hash(const Key<D>& key) {
    if constexpr (Dense<D>) {
      return static_cast<std::uint64_t>(key);
    } else {
      return hash_key(key);
    }
  }

  /// Starts the memory read that `contains` or `insert` will need.
  void prefetch(std::uint64_t hashed) const { __builtin_prefetch(slots_ + (hashed & mask_)); }

  /// Prefetches the row that is likely to match. Call this some time after `prefetch`.
  void prefetch_row(std::uint64_t hashed) const {
    if constexpr (!Dense<D>) {
      for (std::uint32_t i = hashed & mask_; slots_[i] != 0; i = (i + 1) & mask_) {
        if ((slots_[i] & ~mask_) != tag(hashed)) continue;
        return __builtin_prefetch(&rows_[(slots_[i] & mask_) - 1]);
      }
    }
  }

  [[nodiscard]] bool contains(const Key<D>& key, std::uint64_t hashed) const {
    return capacity_ > 0 && *probe(key, hashed) != 0;
  }

  /// The key's row, and whether it is new. Only a new row gets `data`.
  std::pair<NodeId, bool> insert(const Key<D>& key, std::uint64_t hashed, const Data& data = {}) {
    if (rows_.size() >= capacity_) grow();
    std::uint32_t* const slot = probe(key, hashed);
    if (*slot != 0) return {(*slot & mask_) - 1, false};
    const NodeId id = append(key, data);
    assert(id < mask_);
    *slot = tag(hashed) | (id + 1);
    return {id, true};
  }

  /// Adds a row without indexing it. A table uses this or `insert`, never both.
  NodeId append(const Key<D>& key, const Data& data) {
    if (rows_.size() == kMaxRows) throw Error(Fault::limit, "there are too many states to store");
    if (const std::size_t bytes = owned_bytes(key); bytes > 0) {
      budget_.take(bytes);
      owned_ += bytes;
    }
    rows_.push_back({key, data});
    return rows_.size() - 1;
  }

 private:
  [[nodiscard]] std::uint32_t tag(std::uint64_t hashed) const {
    return static_cast<std::uint32_t>(hashed >> 32) & ~mask_;
  }

  /// The slot that holds the key, or the empty one where it belongs.
  [[nodiscard]] std::uint32_t* probe(const Key<D>& key, std::uint64_t hashed) const {
    const std::uint32_t wanted = tag(hashed);
    for (std::uint32_t i = hashed & mask_;; i = (i + 1) & mask_) {
      const std::uint32_t slot = slots_[i];
      if (Dense<D> || slot == 0) return slots_ + i;
      if ((slot & ~mask_) == wanted && rows_[(slot & mask_) - 1].key == key) return slots_ + i;
    }
  }

  [[gnu::noinline]] void grow() {
    std::size_t slots = capacity_ == 0 ? 64 : 2 * (std::size_t{mask_} + 1);
    if constexpr (Dense<D>) slots = domain_.state_count();
    index_ = {};
    index_ = MemoryBlock(slots * sizeof(std::uint32_t), budget_);
    slots_ = index_.as<std::uint32_t>();
    mask_ = Dense<D> ? ~std::uint32_t{0} : slots - 1;
    capacity_ = Dense<D> ? kMaxRows + 1 : slots / 4 * 3;
    reindex();
  }

  /// Each slot is fetched well before it is written.
  void reindex() {
    constexpr std::size_t kAhead = 32;
    constexpr std::size_t kCacheLine = 64;
    const std::size_t bytes_per_key = sizeof(Key<D>) + (owned_ / (rows_.size() + 1));
    LimitChecker checker(limits_);
    std::array<std::uint64_t, kAhead> hashes{};
    for (std::size_t id = 0; id < rows_.size() + kAhead; ++id) {
      std::uint64_t& hashed = hashes[id % kAhead];
      if (id >= kAhead) {
        std::uint32_t i = hashed & mask_;
        while (slots_[i] != 0) i = (i + 1) & mask_;
        slots_[i] = tag(hashed) | (id - kAhead + 1);
      }
      if (id < rows_.size()) prefetch(hashed = hash(rows_[id].key));
      checker.spend(1 + (bytes_per_key / kCacheLine));
    }
  }

  const D& domain_;
  MemoryBudget& budget_;
  const Limits& limits_;
  SegmentedVector<Row> rows_;
  MemoryBlock index_;
  std::uint32_t no_slot_ = 0;  // The index, until the first insertion.
  std::uint32_t* slots_ = &no_slot_;
  std::uint32_t mask_ = 0;
  std::size_t capacity_ = 0;
  std::size_t owned_ = 0;
};

}  // namespace loyd
