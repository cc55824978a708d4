// Internal. The kind of file system that a path is on.
#pragma once

#include <cstdint>
#include <filesystem>

namespace loyd {

enum class Storage : std::uint8_t {
  local_disk,
  memory,  ///< A tmpfs, such as /dev/shm. Its files take memory that cannot be reclaimed.
  other,   ///< A network file system, or one that is not known.
};

/// A path that does not exist yet is on the storage of its nearest existing ancestor.
[[nodiscard]] Storage storage_of(const std::filesystem::path& path);
[[nodiscard]] Storage storage_of(int descriptor);

}  // namespace loyd
