// Internal. Opens a file that the user named.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "engine/base/error.hpp"

namespace loyd {

/// Throws Fault::input for a name that is not a file's, and Fault::system for any other failure.
[[nodiscard]] inline std::ifstream open_input(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  int code = in ? 0 : errno;
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) code = EISDIR;
  if (code == 0) return in;
  const bool misnamed = code == ENOENT || code == EISDIR || code == ENOTDIR || code == ENAMETOOLONG;
  throw Error(misnamed ? Fault::input : Fault::system,
              "cannot read " + path.string() + ": " + std::generic_category().message(code));
}

}  // namespace loyd
