#include "pdb/cache/table_file_memory.hpp"

#include "engine/base/error.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd::pdb {

TableFileMemory::TableFileMemory(const std::filesystem::path& folder)
    : storage_(storage_of(folder)), share_(process_memory::file_share()) {
  if (storage_ == Storage::other || (share_ == 0 && storage_ != Storage::memory)) share_ = 1;
}

void TableFileMemory::assume_default_limit() {
  if (storage_ == Storage::memory) share_ = 0;
}

std::size_t TableFileMemory::when_loaded(const AnyRecipe& recipe, std::size_t bytes) const {
  return recipe.read ? static_cast<std::size_t>(static_cast<double>(bytes) * share_) : bytes;
}

void TableFileMemory::add_file(std::size_t bytes, MemoryLedger& ledger) {
  if (!counts_when_written()) return;
  try {
    process_memory::count_file_in_memory(bytes);
  } catch (const process_memory::LimitReached& refusal) {
    throw Error(Fault::limit, refusal.what());
  }
  const std::scoped_lock lock(mutex_);
  written_ = ledger.reserve(written_.bytes() + bytes);
}

}  // namespace loyd::pdb
