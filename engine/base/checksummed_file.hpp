// Internal. Versioned, checksummed files that appear whole or not at all. docs/formats.md gives
// the layout, which is the same for every kind of file and every version.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/mapped_buffer.hpp"
#include "engine/base/output_file.hpp"

namespace loyd {

struct FileFormat {
  std::string_view kind;  ///< At most 8 characters.
  std::uint32_t version;  ///< loyd writes this version, and reads every version up to it.
};

/// What a file says about itself. Reading it costs a few hundred bytes.
struct FileHeader {
  std::uint32_t version = 0;
  std::vector<std::uint64_t> fields;  ///< Their meaning depends on the kind.
  std::uint64_t payload_bytes = 0;
  std::uint64_t checksum = 0;  ///< The checksum of the payload.
};

struct ChecksummedFile {
  FileHeader header;
  MappedBuffer payload;
};

/// Checks all but the payload's checksum. Throws Fault::damaged, Fault::newer or Fault::system.
[[nodiscard]] FileHeader read_header(const std::filesystem::path& path, FileFormat format);

/// Checks every byte of the file. The payload is mapped from a local disk, and copied from any
/// other file system. Throws as `read_header` does, and Fault::limit and Fault::stopped.
[[nodiscard]] ChecksummedFile read_checksummed(const std::filesystem::path& path, FileFormat format,
                                               const Limits& limits = {});

/// Checks every byte of the file, in constant memory. Throws as `read_header` does, and
/// Fault::stopped.
FileHeader check_checksummed(const std::filesystem::path& path, FileFormat format,
                             const Limits& limits);

struct EmbeddedFile {
  std::vector<std::uint64_t> fields;
  std::span<const std::uint8_t> payload;
};

/// The parts of a file that is built into the program. Nothing is checked.
[[nodiscard]] EmbeddedFile view_embedded(std::span<const std::uint8_t> file);

/// Recognises the files of a format's kind, of any version.
[[nodiscard]] FileType checksummed_file_type(FileFormat format, std::string noun);

void write_checksummed(OutputFile& file, FileFormat format, std::span<const std::uint64_t> fields,
                       std::span<const std::uint8_t> payload);

}  // namespace loyd
