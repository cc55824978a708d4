// Internal. Measures the memory that the process holds, or may come to hold without allocating.
#pragma once

#include <cstddef>
#include <map>

#include "engine/base/process_memory.hpp"

namespace loyd::process_memory {

/// The kernel's resident size, plus the pages of large blocks that have not been touched yet. The
/// kernel's figure includes the program's code, the stacks and the allocator's free memory. This
/// class is not thread-safe.
class ResidentSize {
 public:
  struct Block {
    std::size_t bytes = 0;
    Backing backing = Backing::heap;
    std::size_t touched = 0;  ///< The length of a prefix that is known to be resident.
  };

  ResidentSize();
  ~ResidentSize();
  ResidentSize(const ResidentSize&) = delete;
  ResidentSize& operator=(const ResidentSize&) = delete;

  void add(void* start, std::size_t bytes, Backing backing);
  /// Returns an empty block if none starts there.
  Block remove(void* start);

  /// Without /proc, only the blocks count. `file_share` is the part of each mapped file that
  /// counts.
  [[nodiscard]] std::size_t measure(double file_share);

 private:
  [[nodiscard]] std::size_t untouched_bytes(void* start, Block& block) const;

  int statm_;
  std::size_t page_;
  std::size_t code_bytes_ = 0;  // The most that the program and its libraries have had resident.
  std::map<void*, Block> blocks_;
};

/// If the system puts all memory on transparent huge pages, touching one byte can make 2 MB
/// resident, and a kernel thread later fills the gaps between small pages. This function switches
/// that off for the process, or on again. It does nothing on any other system.
void allow_unrequested_huge_pages(bool allowed);

}  // namespace loyd::process_memory
