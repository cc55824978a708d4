#include "engine/base/huge_pages.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <memory>
#include <mutex>
#include <sstream>
#include <string>

#include "engine/base/mapped_buffer.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/process_memory.hpp"
#include "engine/base/within_memory.hpp"

namespace loyd {
namespace {

/// The TLB covers a smaller buffer on small pages too.
constexpr std::size_t kLeastCopiedBytes = 2 * kHugePage;
constexpr std::size_t kCopiedAtOnce = 2 * kHugePage;
/// Huge pages save about as much time in one expansion as it takes to copy this many bytes to fresh
/// memory, which a virtual machine is slow to provide.
constexpr std::size_t kBytesPerExpansion = 64;

bool has_anonymous_huge_pages() {
  std::string modes;
  std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), modes);
  return !modes.empty() && modes.find("[never]") == std::string::npos &&
         prctl(PR_GET_THP_DISABLE, 0UL, 0UL, 0UL, 0UL) != 1;
}

/// An entry of /proc/self/smaps.
struct MappedRegion {
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
  bool is_file = false;
  std::size_t resident_kb = 0;
  std::size_t own_kb = 0;  // A page that n processes map counts 1/n.
  std::size_t huge_kb = 0;

  [[nodiscard]] bool is_worth_copying() const {
    return is_file && 2 * huge_kb < resident_kb && 4 * own_kb > 3 * resident_kb;
  }
};

std::vector<MappedRegion> read_mapped_regions() {
  std::vector<MappedRegion> regions;
  std::ifstream smaps("/proc/self/smaps");
  for (std::string line; std::getline(smaps, line);) {
    std::istringstream words(line);
    if (line.find(' ') < line.find(':')) {
      MappedRegion& region = regions.emplace_back();
      char dash = 0;
      std::string permissions;
      words >> std::hex >> region.start >> dash >> region.end >> permissions;
      region.is_file = permissions == "r--s";
    } else if (!regions.empty() && regions.back().is_file) {
      std::string key;
      std::size_t kb = 0;
      words >> key >> kb;
      if (key == "Rss:") regions.back().resident_kb = kb;
      if (key == "Pss:") regions.back().own_kb = kb;
      if (key.ends_with("PmdMapped:")) regions.back().huge_kb += kb;
    }
  }
  return regions;
}

/// `part` starts on a huge page, and ends on a page. Returns false if the system has no memory.
bool replace_with_copy(std::span<std::uint8_t> part) {
  // A MappedBuffer cannot hold the copy: it would later unmap the addresses that the copy has left.
  std::size_t space = part.size() + kHugePage;
  void* start = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return false;
  auto* const mapping = static_cast<std::uint8_t*>(start);
  auto* const copy = static_cast<std::uint8_t*>(std::align(kHugePage, part.size(), start, space));
  if (copy != mapping) munmap(mapping, copy - mapping);
  munmap(copy + part.size(), space - part.size());
  madvise(copy, part.size(), MADV_HUGEPAGE);
  std::memcpy(copy, part.data(), part.size());
  mprotect(copy, part.size(), PROT_READ);
  // The kernel makes a thread that reads `part` wait until the pages have been exchanged.
  const bool moved = mremap(copy, part.size(), part.size(), MREMAP_MAYMOVE | MREMAP_FIXED,
                            part.data()) != MAP_FAILED;
  if (!moved) munmap(copy, part.size());
  return moved;
}

/// Works from the end, so that what is left of the file's mapping keeps its first address.
std::size_t copy_mapping(std::span<std::uint8_t> mapping, const Limits& limits) {
  std::size_t left = mapping.size();
  while (left > 0 && !limits.reached() && process_memory::available() > 2 * kCopiedAtOnce) {
    const std::size_t at = (left - 1) / kCopiedAtOnce * kCopiedAtOnce;
    if (!replace_with_copy(mapping.subspan(at, left - at))) break;
    left = at;
    // The copy is resident, and counts as that. The file's part must not count as well.
    const process_memory::NoRefusal shrinking;
    process_memory::track(mapping.data(), left, process_memory::Backing::file);
  }
  return mapping.size() - left;
}

}  // namespace

std::size_t copy_to_huge_pages(std::span<const MappedBytes> buffers, const Limits& limits) {
  if (process_memory::file_share() < 1 || !has_anonymous_huge_pages()) return 0;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const std::vector<MappedRegion> regions = read_mapped_regions();
  std::size_t copied = 0;
  for (const MappedBytes buffer : buffers) {
    const auto address = reinterpret_cast<std::uintptr_t>(buffer.data());
    const auto region = std::ranges::upper_bound(regions, address, {}, &MappedRegion::end);
    if (region == regions.end() || !region->is_worth_copying()) continue;
    // The file stays in the page cache, which should not have to make room for the copy.
    if (default_memory_limit() < 2 * buffer.size()) continue;
    auto* const start = const_cast<std::uint8_t*>(buffer.data()) - (address - region->start);
    copied += copy_mapping({start, region->end - region->start}, limits);
  }
  return copied;
}

void DeferredHugePages::add(MappedBytes buffer) {
  if (buffer.size() < kLeastCopiedBytes) return;
  buffers_.push_back(buffer);
  nodes_left_ += static_cast<std::int64_t>(buffer.size() / kBytesPerExpansion);
}

void DeferredHugePages::count_expansions(std::uint64_t nodes, const Limits& limits) const {
  if (nodes_left_ <= 0) return;
  const auto count = static_cast<std::int64_t>(nodes);
  const std::int64_t before = nodes_left_.fetch_sub(count);
  if (before > 0 && before <= count) run_if_it_fits([&] { copy_to_huge_pages(buffers_, limits); });
}

}  // namespace loyd
