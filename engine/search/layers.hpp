// Internal, exported. Counts the states at each distance from one state.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/limit_checker.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/search/concepts.hpp"
#include "engine/search/containers/state_table.hpp"

namespace loyd {

/// Parallel breadth-first frontier search (Korf et al., 2005). Every move of the domain must have
/// an inverse. A neighbour is then at most one layer away, so only three layers are kept. Distances
/// count moves, whatever they cost.
template <Domain D>
class Layers {
 public:
  /// The domain and the control must outlive it. Throws Fault::limit.
  Layers(const D& domain, const D::State& start, const Control& control)
      : domain_(domain), control_(control) {
    for (std::size_t i = 0; i < kShards; ++i) shards_.emplace_back(domain, control.limits);
    const Key<D> key = key_of(domain, start);
    shards_[shard_of(Table::hash(key))].current->insert(key, Table::hash(key));
  }

  [[nodiscard]] int distance() const { return distance_; }
  /// The states at that distance: 0 past the last layer.
  [[nodiscard]] std::uint64_t size() const {
    std::uint64_t states = 0;
    for (const Shard& shard : shards_) states += shard.current->size();
    return states;
  }

  /// Advances by one layer. After Fault::limit or Fault::stopped, the object must not be used.
  void advance() {
    const std::uint64_t before = std::exchange(expanded_, expanded_ + size());
    if (expanded_ > control_.limits.nodes) throw_if_reached(control_.limits, expanded_);
    std::uint64_t done = before;
    std::mutex mutex;
    parallel_for(*control_.crew, kShards, 1, [&](std::size_t i) {
      expand(*shards_[i].current);
      const std::scoped_lock lock(mutex);
      done += shards_[i].current->size();
      report(before, done);
    });
    for (Shard& shard : shards_) {
      shard.previous = std::exchange(shard.current, std::move(shard.next));
      shard.next = std::make_unique<Table>(domain_, shard.budget, control_.limits);
    }
    ++distance_;
  }

 private:
  using Table = StateTable<D>;
  using Batch = std::vector<std::pair<Key<D>, std::uint64_t>>;
  static constexpr std::size_t kShards = Dense<D> ? 1 : 16;
  static constexpr std::size_t kBatch = 32;
  /// Memory that is set aside for the small blocks that tables free and the allocator keeps.
  static constexpr std::size_t kSlack = std::size_t{48} << 20;

  /// One partition of the states by hash, with its share of the memory.
  struct Shard {
    MemoryBudget budget;
    std::unique_ptr<Table> previous;
    std::unique_ptr<Table> current;
    std::unique_ptr<Table> next;
    std::mutex mutex;       // Guards `next`.
    bool poisoned = false;  // An insertion into `next` has thrown.

    Shard(const D& domain, const Limits& limits)
        : budget((limits.memory - std::min(limits.memory / 4, kSlack)) / kShards),
          previous(std::make_unique<Table>(domain, budget, limits)),
          current(std::make_unique<Table>(domain, budget, limits)),
          next(std::make_unique<Table>(domain, budget, limits)) {}
  };

  /// These bits of the hash are neither a table's index nor its tag.
  static std::size_t shard_of(std::uint64_t hash) { return (hash >> 32) % kShards; }

  void expand(const Table& layer) {
    std::array<Batch, kShards> batches;
    LimitChecker checker(control_.limits);
    checker.check_at_next_step();
    for (NodeId id = 0; id < layer.size() && !failed_; ++id) {
      checker.spend(LimitChecker::kStoringExpansion);
      const auto state = layer.state(id);
      domain_.for_each_move(state, [&](const D::Move& move) {
        Key<D> key = key_of(domain_, domain_.apply(state, move));
        const std::uint64_t hash = Table::hash(key);
        Batch& batch = batches[shard_of(hash)];
        batch.emplace_back(std::move(key), hash);
        if (batch.size() == kBatch) insert_new(batch, shards_[shard_of(hash)]);
      });
    }
    for (std::size_t i = 0; i < kShards; ++i) insert_new(batches[i], shards_[i]);
  }

  /// Moves the unseen states of a batch to the next layer. Batching overlaps the cache misses.
  void insert_new(Batch& batch, Shard& shard) {
    for (const Table* known : {shard.previous.get(), shard.current.get()}) {
      for (const auto& [key, hash] : batch) known->prefetch(hash);
      for (const auto& [key, hash] : batch) known->prefetch_row(hash);
      std::erase_if(batch,
                    [&](const auto& item) { return known->contains(item.first, item.second); });
    }
    const std::scoped_lock lock(shard.mutex);
    if (std::exchange(shard.poisoned, true)) {
      failed_ = true;
    } else {
      for (const auto& [key, hash] : batch) shard.next->prefetch(hash);
      for (const auto& [key, hash] : batch) shard.next->prefetch_row(hash);
      for (const auto& [key, hash] : batch) shard.next->insert(key, hash);
      shard.poisoned = false;
    }
    batch.clear();
  }

  void report(std::uint64_t before, std::uint64_t done) const {
    if (!control_.on_progress || expanded_ == before) return;
    const double share =
        static_cast<double>(done - before) / static_cast<double>(expanded_ - before);
    control_.on_progress({"distance " + std::to_string(distance_ + 1), share, done});
  }

  const D& domain_;
  const Control& control_;
  std::deque<Shard> shards_;
  int distance_ = 0;
  std::uint64_t expanded_ = 0;
  std::atomic<bool> failed_ = false;  // An insertion has thrown, so the other threads may stop.
};

}  // namespace loyd
