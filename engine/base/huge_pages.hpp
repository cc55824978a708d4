// Internal. Gets huge pages for mapped files that the kernel has left on small pages.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/control.hpp"

namespace loyd {

/// The `bytes()` of a MappedBuffer.
using MappedBytes = std::span<const std::uint8_t>;

/// Replaces each file mapping that lacks huge pages with a private copy at the same address, and
/// returns the number of bytes that it copied. Other threads may go on reading. It works a few
/// megabytes at a time, so the resident size hardly grows, and it stops quietly at a limit. It
/// leaves a file alone if another process maps it too, or if the machine is short of memory.
std::size_t copy_to_huge_pages(std::span<const MappedBytes> buffers, const Limits& limits);

/// Calls `copy_to_huge_pages` once, when searches have read the buffers for long enough to repay
/// the copy. Threads may share this object.
class DeferredHugePages {
 public:
  /// The buffer must outlive this object. Call this before `count_expansions`.
  void add(MappedBytes buffer);
  void count_expansions(std::uint64_t nodes, const Limits& limits) const;

 private:
  std::vector<MappedBytes> buffers_;
  mutable std::atomic<std::int64_t> nodes_left_ = 0;
};

}  // namespace loyd
