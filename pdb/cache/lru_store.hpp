// Internal. Objects in memory by name, of which the least recently used is evicted first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "engine/base/memory_budget.hpp"
#include "engine/base/process_memory.hpp"
#include "pdb/cache/table_recipe.hpp"

namespace loyd::pdb {

/// An object counts in the ledger for as long as it has an owner. The store is one more owner, and
/// evicts an object only while the object is idle, which means that it has no other owner. Threads
/// may share a store.
class LruStore {
 public:
  /// What the store is told about a new object.
  struct Item {
    AnyTable object;
    std::size_t bytes = 0;              ///< This leaves out its tables.
    std::vector<AnyTable> tables = {};  ///< The objects of this store that it keeps alive.
    /// A memo without tables may come from a pipe, so it is not evicted to make room. Such memos
    /// have a small allowance of their own instead.
    bool is_memo = false;
  };

  explicit LruStore(MemoryLedger& ledger);

  /// Returns null if the object is not in memory.
  [[nodiscard]] AnyTable find(const std::string& name) const;
  /// Threads that ask for a missing object at once share one call of `make`, and help with its
  /// parallel work. Without `keep`, the object stays only while some caller holds it.
  AnyTable find_or_make(const std::string& name, bool keep, const std::function<Item()>& make);

  /// The memory of all objects but the memos.
  [[nodiscard]] std::size_t table_bytes() const;
  /// The memory that calls of `evict_one` could free, if the objects in `spared` stay.
  [[nodiscard]] std::size_t evictable_bytes(std::span<const AnyTable> spared = {}) const;
  /// Evicts the least recently used idle table, or memo with tables. Returns false if there is
  /// none.
  bool evict_one();

 private:
  struct Loading;
  struct Entry {
    std::weak_ptr<const void> object;
    AnyTable kept;
    std::weak_ptr<Loading> loading;
    std::size_t bytes = 0;
    std::vector<const void*> tables;
    bool is_small_memo = false;
    std::uint64_t last_use = 0;

    [[nodiscard]] bool idle() const { return kept.use_count() == 1; }
  };
  /// Nothing that holds the mutex may evict, so its allocations are never refused.
  struct Lock {
    process_memory::NoRefusal no_refusal;
    std::unique_lock<std::mutex> held;
  };

  [[nodiscard]] Lock lock() const { return {{}, std::unique_lock(mutex_)}; }
  [[nodiscard]] AnyTable publish(const std::string& name, const Item& item);
  /// Keeps the number of entries and the bytes of small memos within their bounds.
  void trim();

  MemoryLedger& ledger_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::uint64_t uses_ = 0;
  std::size_t new_memo_bytes_ = 0;  // The small memos that have been added since the last trim.
  process_memory::Reclaimer reclaimer_;
};

}  // namespace loyd::pdb
