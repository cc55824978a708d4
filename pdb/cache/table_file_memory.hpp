// Internal. How much of a table's file counts against the memory limit.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>

#include "engine/base/memory_budget.hpp"
#include "engine/base/storage.hpp"
#include "pdb/cache/table_recipe.hpp"

namespace loyd::pdb {

/// A mapped table usually counts in full. There are two exceptions, both for a limit that was
/// derived from the machine's free memory. Processes that divide that memory each count only their
/// part of a table that they all map. And a file on a tmpfs takes memory from the moment that it
/// is written, so it counts from then on, and mapping it costs nothing.
class TableFileMemory {
 public:
  /// Follows `process_memory::file_share`, where that applies to the folder.
  explicit TableFileMemory(const std::filesystem::path& folder);

  /// Says that the limit was derived from the free memory. Call this before any table is loaded.
  void assume_default_limit();

  [[nodiscard]] bool counts_when_written() const { return share_ == 0; }
  /// What a loaded table of `bytes` counts.
  [[nodiscard]] std::size_t when_loaded(const AnyRecipe& recipe, std::size_t bytes) const;
  /// Call this before a file is written. Throws Fault::limit if the file does not fit in memory.
  void add_file(std::size_t bytes, MemoryLedger& ledger);

 private:
  Storage storage_;
  double share_;
  std::mutex mutex_;
  Reservation written_;
};

}  // namespace loyd::pdb
