// Internal. xxHash, inlined.
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <span>

namespace loyd {

/// XXH3, 64 bits, of the bytes of `items`, which must have no padding.
template <class T, std::size_t N>
[[nodiscard]] std::uint64_t hash_bytes(std::span<T, N> items) {
  return XXH3_64bits(items.data(), items.size_bytes());
}

}  // namespace loyd
