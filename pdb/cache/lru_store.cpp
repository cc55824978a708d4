#include "pdb/cache/lru_store.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/parallel/once.hpp"

namespace loyd::pdb {
namespace {

// These bounds keep a long stream in constant memory, however high the limit is.
constexpr std::size_t kMaxStoredEntries = 1024;
constexpr std::size_t kMaxSmallMemoBytes = std::size_t{32} << 20;
/// Small memos may take at most one part in this many of the limit.
constexpr std::size_t kSmallMemoDivisor = 16;

}  // namespace

struct LruStore::Loading {
  CollaborativeOnce once;
  AnyTable object;
};

LruStore::LruStore(MemoryLedger& ledger)
    : ledger_(ledger), reclaimer_([this] { return evict_one(); }) {}

AnyTable LruStore::find(const std::string& name) const {
  const Lock locked = lock();
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : found->second.object.lock();
}

AnyTable LruStore::find_or_make(const std::string& name, bool keep,
                                const std::function<Item()>& make) {
  std::shared_ptr<Loading> loading;
  {
    const Lock locked = lock();
    Entry& entry = entries_[name];
    entry.last_use = ++uses_;
    if (AnyTable object = entry.object.lock()) {
      if (keep && !entry.kept) entry.kept = object;
      return object;
    }
    loading = entry.loading.lock();
    if (!loading) entry.loading = loading = std::make_shared<Loading>();
  }
  trim();
  loading->once.call([&] { loading->object = publish(name, make()); });
  if (keep) {
    const Lock locked = lock();
    entries_.at(name).kept = loading->object;
  }
  return loading->object;
}

AnyTable LruStore::publish(const std::string& name, const Item& item) {
  using Counted = std::pair<AnyTable, Reservation>;
  AnyTable object(std::make_shared<Counted>(item.object, ledger_.reserve(item.bytes)),
                  item.object.get());
  const Lock locked = lock();
  Entry& entry = entries_.at(name);
  entry.object = object;
  entry.bytes = item.bytes;
  entry.tables.clear();
  for (const AnyTable& table : item.tables) entry.tables.push_back(table.get());
  entry.is_small_memo = item.is_memo && item.tables.empty();
  if (entry.is_small_memo) new_memo_bytes_ += entry.bytes;
  return object;
}

std::size_t LruStore::table_bytes() const {
  const Lock locked = lock();
  std::size_t bytes = 0;
  for (const auto& [name, entry] : entries_) {
    if (!entry.object.expired() && !entry.is_small_memo && entry.tables.empty())
      bytes += entry.bytes;
  }
  return bytes;
}

std::size_t LruStore::evictable_bytes(std::span<const AnyTable> spared) const {
  const Lock locked = lock();
  // A table that memos hold is as idle as they all are.
  std::map<const void*, bool> in_use;
  for (const AnyTable& table : spared) in_use[table.get()] = true;
  for (const auto& [name, entry] : entries_) {
    if (entry.object.expired()) continue;
    for (const void* const table : entry.tables) in_use[table] |= !entry.idle();
  }
  std::size_t bytes = 0;
  for (const auto& [name, entry] : entries_) {
    if (!entry.kept || entry.is_small_memo) continue;
    const auto held = in_use.find(entry.kept.get());
    if (held == in_use.end() ? entry.idle() : !held->second) bytes += entry.bytes;
  }
  return bytes;
}

bool LruStore::evict_one() {
  AnyTable evicted;  // It is freed after the lock is released.
  const Lock locked = lock();
  Entry* oldest = nullptr;
  for (auto& [name, entry] : entries_) {
    if (!entry.idle() || entry.is_small_memo) continue;
    if (oldest == nullptr || entry.last_use < oldest->last_use) oldest = &entry;
  }
  if (oldest != nullptr) evicted = std::move(oldest->kept);
  return oldest != nullptr;
}

/// A pass over the entries evicts down to three quarters of each bound, so passes are rare.
void LruStore::trim() {
  const std::size_t allowance = std::min(kMaxSmallMemoBytes, ledger_.limit() / kSmallMemoDivisor);
  std::vector<AnyTable> evicted;  // They are freed after the lock is released.
  const Lock locked = lock();
  if (entries_.size() <= kMaxStoredEntries && new_memo_bytes_ <= allowance / 4) return;
  new_memo_bytes_ = 0;
  std::erase_if(entries_, [](const auto& named) {
    return named.second.object.expired() && named.second.loading.expired();
  });
  std::vector<Entry*> idle;
  std::size_t memo_bytes = 0;
  std::uint64_t newest_memo = 0;  // It stays, however large it is.
  for (auto& [name, entry] : entries_) {
    if (entry.idle()) idle.push_back(&entry);
    if (!entry.is_small_memo) continue;
    memo_bytes += entry.bytes;
    newest_memo = std::max(newest_memo, entry.last_use);
  }
  std::ranges::sort(idle, {}, &Entry::last_use);
  for (Entry* const entry : idle) {
    const bool too_many = entries_.size() - evicted.size() > kMaxStoredEntries / 4 * 3;
    const bool too_large =
        entry->is_small_memo && memo_bytes > allowance / 4 * 3 && entry->last_use < newest_memo;
    if (!too_many && !too_large) continue;
    if (entry->is_small_memo) memo_bytes -= entry->bytes;
    evicted.push_back(std::move(entry->kept));
  }
}

}  // namespace loyd::pdb
