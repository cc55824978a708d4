// Internal. Finds the available memory, and parses and formats sizes in bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

namespace loyd {

/// The part of the free memory that loyd uses by default. The rest is left to other programs.
[[nodiscard]] std::size_t safe_share_of(std::uint64_t free_bytes);

/// A safe share of what the machine, the container or the process's own limit leaves free. `root`
/// is where /proc and /sys are found.
[[nodiscard]] std::size_t default_memory_limit(const std::filesystem::path& root = "/");

/// Reads a memory limit: "512M", "1.5G", "2GiB", in powers of 1024. Throws Fault::input.
[[nodiscard]] std::size_t parse_bytes(const std::string& text);

/// "196 MB", "1.5 GB": powers of 1000.
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

}  // namespace loyd
