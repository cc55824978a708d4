// Makes mimalloc the program's allocator, and counts what it gives against the memory limit. The
// operator new that mimalloc exports aborts when memory runs out; these throw.
#include <mimalloc.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "engine/base/process_memory.hpp"

namespace {

namespace memory = loyd::process_memory;

/// Large blocks have this alignment, which is a multiple of every page size in common use. Operator
/// delete can therefore tell nearly every small block by its address.
constexpr std::size_t kLargeAlignment = std::size_t{64} << 10;

/// The bytes that this thread has charged and not yet allocated.
constinit thread_local std::size_t unspent = 0;

void* or_throw(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void* allocate_and_charge(std::size_t size, std::size_t alignment) {
  if (size < memory::kLargeBlock) {
    memory::charge(size + memory::kBatch - unspent);
    unspent = memory::kBatch;
    return or_throw(mi_malloc_aligned(size, alignment));
  }
  std::unique_ptr<void, decltype(&mi_free)> block(
      or_throw(mi_malloc_aligned(size, std::max(alignment, kLargeAlignment))), mi_free);
  memory::track(block.get(), size, memory::Backing::heap);
  return block.release();
}

void* allocate(std::size_t size) {
  if (size >= unspent) return allocate_and_charge(size, alignof(std::max_align_t));
  unspent -= size;
  return or_throw(mi_malloc(size));
}

void* allocate(std::size_t size, std::align_val_t alignment) {
  const auto bytes = static_cast<std::size_t>(alignment);
  if (size >= unspent) return allocate_and_charge(size, bytes);
  unspent -= size;
  return or_throw(mi_malloc_aligned(size, bytes));
}

void release(void* block) noexcept {
  if (reinterpret_cast<std::uintptr_t>(block) % kLargeAlignment == 0 && block != nullptr &&
      mi_usable_size(block) >= memory::kLargeBlock) [[unlikely]] {
    memory::untrack(block);
  }
  mi_free(block);
}

/// The time for which mimalloc keeps free pages. Version 2.1 renamed the option.
template <class Option = mi_option_t>
constexpr Option purge_delay() {
  if constexpr (requires { Option::mi_option_purge_delay; }) {
    return Option::mi_option_purge_delay;
  } else {
    return Option::mi_option_decommit_delay;
  }
}

void set_scarce(bool scarce) {
  static const long usual_delay = mi_option_get(purge_delay());
  mi_option_set(purge_delay(), scarce ? 0 : usual_delay);
}

[[gnu::constructor]] void install_allocator() {
  memory::install({.set_scarce = set_scarce, .collect = [] { mi_collect(true); }});
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, to); }
void* operator new[](std::size_t size, std::align_val_t to) { return allocate(size, to); }

/// std::stable_sort gets its buffer from this form.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return allocate(size);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept {
  release(block);
}
void operator delete[](void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept {
  release(block);
}
