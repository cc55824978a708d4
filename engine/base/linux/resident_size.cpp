#include "engine/base/resident_size.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <string>

namespace loyd::process_memory {

ResidentSize::ResidentSize()
    : statm_(open("/proc/self/statm", O_RDONLY | O_CLOEXEC)),
      page_(static_cast<std::size_t>(sysconf(_SC_PAGESIZE))) {}

ResidentSize::~ResidentSize() {
  if (statm_ >= 0) close(statm_);
}

void ResidentSize::add(void* start, std::size_t bytes, Backing backing) {
  blocks_[start] = {.bytes = bytes, .backing = backing};
}

ResidentSize::Block ResidentSize::remove(void* start) {
  const auto node = blocks_.extract(start);
  return node ? node.mapped() : Block{};
}

std::size_t ResidentSize::untouched_bytes(void* start, Block& block) const {
  std::array<unsigned char, 4096> resident;  // NOLINT(*-member-init): mincore fills it.
  std::size_t untouched = 0;
  for (std::size_t at = block.touched; at < block.bytes; at += resident.size() * page_) {
    const std::size_t bytes = std::min(block.bytes - at, resident.size() * page_);
    if (mincore(static_cast<char*>(start) + at, bytes, resident.data()) != 0) {
      return untouched + block.bytes - at;
    }
    for (std::size_t i = 0; i * page_ < bytes; ++i) {
      if ((resident[i] & 1) == 0) untouched += page_;
      if (untouched == 0) block.touched += page_;
    }
  }
  return untouched;
}

std::size_t ResidentSize::measure(double file_share) {
  // The blocks come first. A page that is touched meanwhile then counts twice, and is not missed.
  std::size_t all_blocks = 0;
  std::size_t files = 0;
  std::size_t untouched = 0;
  for (auto& [start, block] : blocks_) {
    all_blocks += block.bytes;
    if (block.backing == Backing::file) {
      files += block.bytes;
    } else if (block.touched < block.bytes) {
      untouched += untouched_bytes(start, block);
    }
  }

  const auto own_files = static_cast<std::size_t>(static_cast<double>(files) * file_share);

  // The file lists pages: all that are mapped, the resident ones, and the resident ones of files.
  std::array<char, 128> text{};
  if (pread(statm_, text.data(), text.size() - 1, 0) <= 0) return all_blocks - files + own_files;
  std::array<std::size_t, 3> sizes{};
  char* next = text.data();
  for (std::size_t& size : sizes) size = std::strtoull(next, &next, 10) * page_;
  const auto [mapped, resident, of_files] = sizes;
  // The kernel may drop a file's pages and read them again, so a mapped file counts in full.
  code_bytes_ = std::max(code_bytes_, of_files - std::min(of_files, files));
  return resident - of_files + untouched + own_files + code_bytes_;
}

void allow_unrequested_huge_pages(bool allowed) {
  static const bool always = [] {
    std::string first_mode;
    std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled") >> first_mode;
    return first_mode == "[always]";
  }();
  if (!always) return;
  // With this flag, which came in Linux 6.18, a MappedBuffer still gets its huge pages.
  constexpr unsigned long kExceptAdvised = 2;
  if (!allowed && prctl(PR_SET_THP_DISABLE, 1UL, kExceptAdvised, 0UL, 0UL) == 0) return;
  prctl(PR_SET_THP_DISABLE, allowed ? 0UL : 1UL, 0UL, 0UL, 0UL);
}

}  // namespace loyd::process_memory
