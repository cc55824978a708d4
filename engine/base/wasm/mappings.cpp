// The members of MappedBuffer that ask for memory. WebAssembly has one heap, and no pages to map.
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "engine/base/error.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "engine/base/memory.hpp"

namespace loyd {

MappedBuffer MappedBuffer::allocate(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  std::size_t size = bytes + kCacheLine;
  void* start = std::calloc(size, 1);
  if (start == nullptr) {
    throw Error(Fault::limit, "the memory limit leaves no room for " + format_bytes(bytes));
  }
  MappedBuffer buffer;
  buffer.mapping_ = {static_cast<std::uint8_t*>(start), size};
  buffer.bytes_ = {static_cast<std::uint8_t*>(std::align(kCacheLine, bytes, start, size)), bytes};
  return buffer;
}

/// Callers map only the files of a local disk, and `storage_of` reports none.
MappedBuffer MappedBuffer::map(int /*descriptor*/, std::size_t /*bytes*/) {
  throw std::logic_error("WebAssembly cannot map a file");
}

bool MappedBuffer::collapse(std::span<std::uint8_t> /*part*/) { return false; }

MappedBuffer::~MappedBuffer() { std::free(mapping_.data()); }

}  // namespace loyd
