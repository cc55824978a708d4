// Writes checksummed files that loyd itself would not.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "engine/base/checksummed_file.hpp"

namespace loyd::test {

inline void forge_checksummed(const std::filesystem::path& path, FileFormat format,
                              std::span<const std::uint64_t> fields,
                              std::span<const std::uint8_t> payload) {
  OutputFile file(path, checksummed_file_type(format, "sample"));
  write_checksummed(file, format, fields, payload);
}

}  // namespace loyd::test
