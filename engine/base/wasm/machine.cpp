// What WebAssembly offers: one core, a heap with a maximum size, and files that are kept in memory.
#include <emscripten/heap.h>

#include "engine/base/huge_pages.hpp"
#include "engine/base/machine_limits.hpp"
#include "engine/base/storage.hpp"

namespace loyd {

int default_thread_count(const std::filesystem::path& /*root*/) { return 1; }

std::vector<SharedLimit> free_memory(const std::filesystem::path& /*root*/) { return {}; }

std::uint64_t free_address_space(const std::filesystem::path& /*root*/) {
  return emscripten_get_heap_max() - *emscripten_get_sbrk_ptr();
}

Storage storage_of(const std::filesystem::path& /*path*/) { return Storage::other; }

Storage storage_of(int /*descriptor*/) { return Storage::other; }

// There are no huge pages to copy a table to.

void DeferredHugePages::add(MappedBytes /*buffer*/) {}

void DeferredHugePages::count_expansions(std::uint64_t /*nodes*/, const Limits& /*limits*/) const {}

}  // namespace loyd
