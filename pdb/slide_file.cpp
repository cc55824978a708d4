#include "loyd/pdb/slide_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "loyd/pdb/table_file.hpp"

namespace loyd {
namespace {

/// The first two fields are the board's width and height, as in every table file.
enum SlideField : std::uint8_t { kGoalRow = 2, kKinds, kSlideHistogram };

SlideLabel to_slide_label(const Label& label, const std::filesystem::path& path) {
  require_sound(label.fields.size() > kSlideHistogram, path, "its header lacks fields");
  SlidePattern pattern{.size = size_in(label, path), .kinds = {}};
  pattern.row = static_cast<int>(std::min<std::uint64_t>(label.fields[kGoalRow], Size::kMaxSide));
  for (std::uint64_t kinds = label.fields[kKinds]; kinds != 0; kinds >>= 4) {
    pattern.kinds += static_cast<char>('a' + (kinds & 15) - 1);
  }
  require_sound(pattern.valid(), path, "its pattern is impossible");
  require_sound(label.payload_bytes == SlideLayout(pattern).bytes, path,
                "its size does not fit its pattern");
  return {.pattern = std::move(pattern),
          .histogram = {label.fields.begin() + kSlideHistogram, label.fields.end()},
          .bytes = label.payload_bytes,
          .version = label.version};
}

}  // namespace

std::string file_name(const SlidePattern& pattern) {
  return fmt::format("{}-kinds-{}-row-{}{}", pattern.size.to_string(), pattern.kinds, pattern.row,
                     kSlideTableExtension);
}

SlideLabel read_slide_label(const std::filesystem::path& path) {
  return to_slide_label(read_label(path, kSlideTableFormat), path);
}

SlideTable read_slide_table(const std::filesystem::path& path, const SlidePattern& expected,
                            const Limits& limits) {
  SealedFile file = read_sealed(path, kSlideTableFormat, limits);
  SlideLabel label = to_slide_label(file.label, path);
  require_same(label.pattern, expected, path);
  return {expected, SlideIndex(expected), std::move(file.payload), std::move(label.histogram)};
}

void write_slide_table(OutputFile& file, const SlideTable& table) {
  const SlidePattern& pattern = table.pattern;
  std::vector<std::uint64_t> fields{static_cast<std::uint64_t>(pattern.size.width),
                                    static_cast<std::uint64_t>(pattern.size.height),
                                    static_cast<std::uint64_t>(pattern.row), 0};
  for (const char letter : std::views::reverse(pattern.kinds)) {
    fields[kKinds] = (fields[kKinds] << 4) | (letter - 'a' + 1);
  }
  fields.insert(fields.end(), table.histogram.begin(), table.histogram.end());
  write_sealed(file, kSlideTableFormat, fields, table.bits.bytes());
}

}  // namespace loyd
