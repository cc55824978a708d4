// Internal. Multi-tile tables as files. docs/formats.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "loyd/engine/system/sealed_file.hpp"
#include "loyd/pdb/slide_table.hpp"

namespace loyd {

inline constexpr FileFormat kSlideTableFormat{.kind = "slides", .version = 1};
inline constexpr std::string_view kSlideTableExtension = ".mtm";

[[nodiscard]] std::string file_name(const SlidePattern& pattern);

/// A multi-tile table file's header.
struct SlideLabel {
  SlidePattern pattern;
  Histogram histogram;
  std::uint64_t bytes = 0;
  std::uint32_t version = 0;
};

// These throw as the readers of other tables do.
[[nodiscard]] SlideLabel read_slide_label(const std::filesystem::path& path);
[[nodiscard]] SlideTable read_slide_table(const std::filesystem::path& path,
                                          const SlidePattern& expected, const Limits& limits = {});

void write_slide_table(OutputFile& file, const SlideTable& table);

}  // namespace loyd
