#include "engine/base/mapped_buffer.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/limit_reason.hpp"

namespace loyd {
MappedBuffer::MappedBuffer(MappedBuffer&& other) noexcept
    : mapping_(std::exchange(other.mapping_, {})),
      bytes_(std::exchange(other.bytes_, {})),
      checksum_(std::exchange(other.checksum_, {})) {}

MappedBuffer& MappedBuffer::operator=(MappedBuffer&& other) noexcept {
  std::swap(mapping_, other.mapping_);
  std::swap(bytes_, other.bytes_);
  std::swap(checksum_, other.checksum_);
  return *this;
}

std::uint64_t MappedBuffer::checksum() const {
  return checksum_ ? *checksum_ : hash_bytes(bytes());
}

void MappedBuffer::freeze(const Limits& limits) {
  constexpr std::size_t kBetweenChecks = 4 * kHugePage;
  if (checksum_) return;
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  bool collapsing = true;
  for (std::size_t at = 0; at < bytes_.size(); at += kBetweenChecks) {
    if (at > 0) throw_if_reached(limits);
    const auto part = bytes_.subspan(at, std::min(kBetweenChecks, bytes_.size() - at));
    XXH3_64bits_update(&state, part.data(), part.size());
    collapsing = collapsing && collapse(part);
  }
  checksum_ = XXH3_64bits_digest(&state);
}

}  // namespace loyd
