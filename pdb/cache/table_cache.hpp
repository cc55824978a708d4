// Internal. Keeps tables of any kind in memory and in the table folder. It knows no puzzle.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/memory_budget.hpp"
#include "pdb/cache/lru_store.hpp"
#include "pdb/cache/table_file_memory.hpp"
#include "pdb/cache/table_recipe.hpp"

namespace loyd::pdb {

/// Receives a remark for the user, such as that a damaged table is being rebuilt.
using NoteSink = std::function<void(const std::string&)>;

/// $LOYD_TABLE_DIR, else $XDG_CACHE_HOME/loyd, else ~/.cache/loyd; empty if none is set.
[[nodiscard]] std::filesystem::path default_table_folder();

/// Returns text such as "about 3 s" or "about 2 min".
[[nodiscard]] std::string format_duration(double seconds);

/// The cost of loading or building several tables, in order, and holding them all in memory.
struct TablePlan {
  std::vector<AnyRecipe> tables;
  std::vector<std::size_t> missing;  ///< Indexes of the unbuilt tables whose size is known.
  std::uint64_t table_bytes = 0;
  std::uint64_t missing_bytes = 0;
  std::uint64_t build_bytes = 0;  ///< The peak memory of building one table at a time.
  std::uint64_t load_bytes = 0;   ///< The peak memory of building them and keeping them all.
  std::size_t room = 0;           ///< The memory limit, less what other things are using.
  double build_seconds = 0;       ///< A rough estimate for one thread.

  [[nodiscard]] bool fits() const { return load_bytes <= room; }
};

/// Throws Fault::limit if tables that need `bytes` do not fit in `room`.
void require_memory(std::uint64_t bytes, std::size_t room);

/// Tables would fit in the memory limit, but other work is using the memory at present.
class MemoryInUse final : public Error {
 public:
  explicit MemoryInUse(const std::string& message) : Error(Fault::limit, message) {}
};

/// What a memoized object holds.
struct Footprint {
  std::size_t bytes = 2048;           ///< Its own memory. The default suits a few small vectors.
  std::vector<AnyTable> tables = {};  ///< The cache's tables that it keeps alive.
};

/// Finds a table in memory, or else reads its file, or else builds and saves it. Threads that want
/// the same table help to build it. If several processes want it, one builds it and the others
/// wait. A damaged file is rebuilt, and a file from a later release throws Fault::newer.
///
/// When memory is needed, the cache evicts the least recently used tables that no caller holds. A
/// caller must therefore keep the pointer that it was given for as long as it uses the object.
class TableCache {
 public:
  /// With an empty `folder`, everything is built in memory.
  explicit TableCache(std::filesystem::path folder,
                      std::size_t memory_limit = std::numeric_limits<std::size_t>::max(),
                      NoteSink on_note = {});

  /// Returns the table, which the cache then keeps. A failure to save it only causes a note. Throws
  /// what the recipe throws, and the next call then tries again.
  template <class T>
  std::shared_ptr<const T> get(const TableRecipe<T>& recipe, const Control& control) {
    return std::static_pointer_cast<const T>(acquire(recipe.erased(), true, control));
  }

  /// Like `get`, but the table stays in memory only while some caller holds it.
  template <class T>
  std::shared_ptr<const T> borrow(const TableRecipe<T>& recipe, const Control& control) {
    return std::static_pointer_cast<const T>(acquire(recipe.erased(), false, control));
  }

  /// Keeps what `make` returns: a small object that may point to tables, such as a heuristic.
  /// `footprint` is called with the new object.
  template <class Make, class T = std::invoke_result_t<Make>>
  std::shared_ptr<const T> memoize(const std::string& name, Make make, const auto& footprint) {
    return std::static_pointer_cast<const T>(store_.find_or_make(name, true, [&] {
      const auto object = std::make_shared<const T>(make());
      Footprint held = footprint(*object);
      return LruStore::Item{object, held.bytes, std::move(held.tables), /*is_memo=*/true};
    }));
  }
  template <class Make>
  auto memoize(const std::string& name, Make make) {
    return memoize(name, std::move(make), [](const auto& /*object*/) { return Footprint{}; });
  }

  /// A table counts as present if it has a file, which may yet prove damaged.
  [[nodiscard]] TablePlan plan(std::vector<AnyRecipe> tables) const;
  /// Borrows all the plan's tables, with one progress bar, and evicts others to make room. If all
  /// have files, it reads them in parallel. Throws
  /// Fault::limit if they do not fit, which is a MemoryInUse if they would fit on their own.
  [[nodiscard]] std::vector<AnyTable> load(const TablePlan& plan, Control control);
  /// Ensures that one of the plan's tables has a valid file, and keeps nothing in memory. Returns
  /// whether it had to build the table. Throws Fault::system if the table cannot be saved.
  bool save(const TablePlan& plan, std::size_t index, const Control& control);

  /// The memory that is free, or that eviction could free.
  [[nodiscard]] std::size_t room() const { return free_bytes() + store_.evictable_bytes(); }
  /// Evicts tables until `bytes` are free, or none is idle. Returns the memory that is then free.
  std::size_t make_room(std::size_t bytes);
  /// The memory that a search may fill, although it may well need less. A program that enforces the
  /// limit evicts tables as the search grows, so the search gets all of `room`. Elsewhere the
  /// search gets what is free once there is room for `expected` bytes.
  [[nodiscard]] std::size_t room_for_search(std::size_t expected);

  /// Makes the cache map each table that it builds from the saved file, so that the processes of a
  /// machine share one copy. Call this before any thread shares the cache.
  void map_what_is_built() { map_built_ = true; }
  /// Says that the memory limit was derived from the free memory. See TableFileMemory.
  void assume_default_limit() { files_.assume_default_limit(); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] MemoryLedger& memory() { return memory_; }
  /// The memory of the tables that are loaded.
  [[nodiscard]] std::size_t table_bytes() const { return store_.table_bytes(); }
  /// The time that building and saving have taken so far.
  [[nodiscard]] double build_seconds() const { return build_seconds_; }

 private:
  struct Fetched {
    AnyTable table;
    bool built = false;
    bool from_file = true;
  };

  [[nodiscard]] std::size_t free_bytes() const;
  [[nodiscard]] Reservation reserve_to_load(const TablePlan& plan, std::size_t own_bytes);
  void read_in_parallel(const TablePlan& plan, std::vector<AnyTable>& tables, Reservation& planned,
                        const Control& control);
  AnyTable acquire(const AnyRecipe& recipe, bool keep, const Control& control);
  Fetched read_or_build(const AnyRecipe& recipe, bool must_save, const Control& control);
  [[nodiscard]] std::unique_ptr<OutputFile> lock_file(const AnyRecipe& recipe,
                                                      const Limits& limits) const;
  [[nodiscard]] AnyTable find(const std::string& name) const { return store_.find(name); }
  void note(const std::string& text) const;

  std::filesystem::path folder_;
  MemoryLedger memory_;
  NoteSink on_note_;
  TableFileMemory files_{folder_};
  bool map_built_ = false;
  std::atomic<bool> warned_ = false;
  std::atomic<double> build_seconds_ = 0;
  std::mutex reserving_;  // It keeps two loads from planning with the same free memory.
  LruStore store_{memory_};
};

}  // namespace loyd::pdb
