// Internal. Large blocks of memory, on huge pages where the system gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/control.hpp"

namespace loyd {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Owns a memory mapping. Random reads of a large table miss the TLB on ordinary pages, so every
/// mapping asks for huge pages.
class MappedBuffer {
 public:
  MappedBuffer() = default;
  /// Maps zeroed, writable memory. Throws Fault::limit if the system has none.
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

  /// The XXH3 hash of `bytes()`. After `freeze`, this function returns a cached value.
  [[nodiscard]] std::uint64_t checksum() const;
  /// Computes the checksum, after which the bytes must not change. Throws Fault::stopped at a
  /// limit.
  void freeze(const Limits& limits = {});

 private:
  static MappedBuffer reserve(std::size_t bytes, int protection);
  /// Asks the system to move a cached file to huge pages, where it stays for later runs. Returns
  /// false on failure, which is usual on older kernels.
  static bool collapse(std::span<std::uint8_t> part);

  std::span<std::uint8_t> mapping_;
  std::span<std::uint8_t> bytes_;
  std::optional<std::uint64_t> checksum_;
};

}  // namespace loyd
