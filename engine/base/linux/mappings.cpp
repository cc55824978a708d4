// The members of MappedBuffer that ask Linux for memory.
#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "engine/base/error.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd {
namespace {

[[noreturn]] void throw_mapping_error(std::size_t bytes) {
  const int code = errno;
  throw Error(code == ENOMEM ? Fault::limit : Fault::system,
              fmt::format("cannot map {} of memory: {}", format_bytes(bytes),
                          std::generic_category().message(code)));
}

void count_mapping(std::span<std::uint8_t> bytes, process_memory::Backing backing) {
  try {
    process_memory::track(bytes.data(), bytes.size(), backing);
  } catch (const process_memory::LimitReached& refusal) {
    throw Error(Fault::limit, refusal.what());
  }
}

}  // namespace

/// An anonymous mapping in which `bytes()` starts on a huge page.
MappedBuffer MappedBuffer::reserve(std::size_t bytes, int protection) {
  std::size_t size = bytes + kHugePage;
  void* start = mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw_mapping_error(bytes);
  MappedBuffer buffer;
  buffer.mapping_ = {static_cast<std::uint8_t*>(start), size};
  buffer.bytes_ = {static_cast<std::uint8_t*>(std::align(kHugePage, bytes, start, size)), bytes};
  return buffer;
}

MappedBuffer MappedBuffer::allocate(std::size_t bytes) {
  MappedBuffer buffer = reserve(bytes, PROT_READ | PROT_WRITE);
  count_mapping(buffer.bytes_, process_memory::Backing::anonymous);
  madvise(buffer.bytes_.data(), bytes, MADV_HUGEPAGE);
  return buffer;
}

MappedBuffer MappedBuffer::map(int descriptor, std::size_t bytes) {
  MappedBuffer buffer = reserve(bytes, PROT_NONE);
  count_mapping(buffer.bytes_, process_memory::Backing::file);
  void* start = buffer.bytes_.data();
  if (mmap(start, bytes, PROT_READ, MAP_SHARED | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
    throw_mapping_error(bytes);
  }
  madvise(start, bytes, MADV_HUGEPAGE);
  return buffer;
}

/// `part` starts a header's length into a huge page. See also `copy_to_huge_pages`.
bool MappedBuffer::collapse(std::span<std::uint8_t> part) {
  constexpr int kCollapse = 25;  // MADV_COLLAPSE, which glibc 2.36 lacks.
  const std::size_t header = reinterpret_cast<std::uintptr_t>(part.data()) % kHugePage;
  const std::size_t bytes = (header + part.size()) / kHugePage * kHugePage;
  return bytes > 0 && madvise(part.data() - header, bytes, kCollapse) == 0;
}

MappedBuffer::~MappedBuffer() {
  if (mapping_.empty()) return;
  void* start = mapping_.data();
  std::size_t size = mapping_.size();
  process_memory::untrack(std::align(kHugePage, 0, start, size));
  munmap(mapping_.data(), mapping_.size());
}

}  // namespace loyd
