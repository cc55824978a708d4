#include "engine/base/storage.hpp"

#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace loyd {
namespace {

Storage storage_of_type(const struct statfs& disk) {
  constexpr std::uint32_t kZfsMagic = 0x2FC12FC1;
  constexpr auto kLocal = std::to_array<std::uint32_t>(
      {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
       OVERLAYFS_SUPER_MAGIC, SQUASHFS_MAGIC, kZfsMagic});
  const auto type = static_cast<std::uint32_t>(disk.f_type);
  if (type == TMPFS_MAGIC) return Storage::memory;
  return std::ranges::count(kLocal, type) > 0 ? Storage::local_disk : Storage::other;
}

}  // namespace

Storage storage_of(const std::filesystem::path& path) {
  if (path.empty()) return Storage::other;
  std::error_code unknown;
  struct statfs disk{};
  for (auto at = std::filesystem::absolute(path, unknown); statfs(at.c_str(), &disk) != 0;
       at = at.parent_path()) {
    if (!at.has_relative_path()) return Storage::other;
  }
  return storage_of_type(disk);
}

Storage storage_of(int descriptor) {
  struct statfs disk{};
  return fstatfs(descriptor, &disk) == 0 ? storage_of_type(disk) : Storage::other;
}

}  // namespace loyd
