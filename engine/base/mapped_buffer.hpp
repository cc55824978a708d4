// Internal. Large blocks of memory, on huge pages where the system gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/control.hpp"

namespace loyd {

/// Owns a mapping. Random reads of a large table miss the TLB on ordinary pages, so every mapping
/// asks for huge ones.
class MappedBuffer {
 public:
  MappedBuffer() = default;
  /// Zeroed and writable. Throws Fault::limit when the system refuses.
  static MappedBuffer allocate(std::size_t bytes);
  /// The first `bytes` of an open file, read-only and shared with other processes. The mapping
  /// outlives the descriptor and the file's name.
  static MappedBuffer map(int descriptor, std::size_t bytes);

  MappedBuffer(MappedBuffer&& other) noexcept;
  MappedBuffer& operator=(MappedBuffer&& other) noexcept;
  ~MappedBuffer();

  [[nodiscard]] std::span<std::uint8_t> bytes() { return bytes_; }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

  /// Makes `bytes()` start this much later.
  void skip(std::size_t count) { bytes_ = bytes_.subspan(count); }

  /// XXH3 of `bytes()`. After `freeze`, which promises that they will not change, it costs nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// Throws Fault::stopped, since a mapped file may have to come from a slow disk.
  void freeze(const Limits& limits = {});

 private:
  static MappedBuffer reserve(std::size_t bytes, int protection);

  std::span<std::uint8_t> mapping_;
  std::span<std::uint8_t> bytes_;
  std::optional<std::uint64_t> checksum_;
};

}  // namespace loyd
