#include "loyd/pdb/table_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "loyd/engine/error.hpp"
#include "loyd/engine/tiles/duplicate_words.hpp"
#include "loyd/engine/tiles/slide_domain.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

enum TableField : std::uint8_t { kWidth, kHeight, kTiles, kBlank, kFingerprint, kHistogram };
enum AutomatonField : std::uint8_t { kDepth = kHeight + 1, kMetric, kTies, kAutomatonFields };

TableLabel to_table_label(Label label, const fs::path& path) {
  if (label.version == 1 && label.fields.size() > kFingerprint) {
    label.fields.insert(label.fields.begin() + kFingerprint, label.checksum);
  }
  require_sound(label.fields.size() > kHistogram, path, "its header lacks fields");
  const Size size = size_in(label, path);
  const std::uint64_t tiles = label.fields[kTiles];
  const std::uint64_t blank = label.fields[kBlank];
  require_sound(tiles != 0 && tiles <= all_cells(size) &&
                    std::popcount(tiles) <= kMaxPatternTiles &&
                    std::cmp_less(blank, size.cells()) && ((tiles >> blank) & 1) == 0,
                path, "its pattern is impossible");
  return {.pattern = {size, static_cast<CellSet>(tiles), static_cast<int>(blank)},
          .histogram = {label.fields.begin() + kHistogram, label.fields.end()},
          .bytes = label.payload_bytes,
          .version = label.version,
          .fingerprint = label.fields[kFingerprint]};
}

Pruning to_pruning(Label label, const fs::path& path) {
  // The usual automaton's header ends at its depth.
  if (label.fields.size() == kMetric) label.fields.resize(kAutomatonFields);
  require_sound(
      label.fields.size() == kAutomatonFields && (label.fields[kMetric] | label.fields[kTies]) <= 1,
      path, "its kind is impossible");
  const Size size = size_in(label, path);
  const auto metric = static_cast<Metric>(label.fields[kMetric]);
  const int most = metric == Metric::stm ? kMaxWordLength : Alphabet<Metric::mtm>::kMaxLength;
  require_sound(label.fields[kDepth] >= 2 && std::cmp_less_equal(label.fields[kDepth], most), path,
                "its depth is impossible");
  require_sound(metric == Metric::stm || size.cells() <= kMaxSlideCells, path,
                "its board is impossible");
  return {size, static_cast<int>(label.fields[kDepth]), metric,
          static_cast<Ties>(label.fields[kTies])};
}

}  // namespace

void require_sound(bool holds, const fs::path& path, std::string_view fault) {
  if (!holds) throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path.string(), fault));
}

Size size_in(const Label& label, const fs::path& path) {
  const std::uint64_t width = label.fields[kWidth];
  const std::uint64_t height = label.fields[kHeight];
  require_sound(std::min(width, height) >= Size::kMinSide &&
                    std::max(width, height) <= kMaxSetCells && width * height <= kMaxSetCells,
                path, "its board is impossible");
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::string file_name(const Pattern& pattern) {
  return fmt::format("{}-tiles-{}-blank-{}{}", pattern.size.to_string(),
                     list_cells(pattern.tiles, '-'), pattern.blank, kTableExtension);
}

std::string file_name(const Pruning& pruning) {
  return fmt::format("{}{}{}-depth-{}{}", pruning.size.to_string(),
                     pruning.metric == Metric::mtm ? "-mtm" : "",
                     pruning.ties == Ties::kept ? "-all" : "", pruning.depth, kAutomatonExtension);
}

TableLabel read_table_label(const fs::path& path) {
  return to_table_label(read_label(path, kTableFormat), path);
}

Pruning read_automaton_label(const fs::path& path) {
  return to_pruning(read_label(path, kAutomatonFormat), path);
}

Table read_table(const fs::path& path, const Pattern& expected, const Limits& limits) {
  SealedFile file = read_sealed(path, kTableFormat, limits);
  TableLabel label = to_table_label(file.label, path);
  require_same(label.pattern, expected, path);
  const std::string_view wrong_size = "its size does not fit its pattern";
  const int count = expected.count();
  require_sound(label.bytes >= ShapeIndex::count_sets(expected.size, count) * kFactorial[count] / 8,
                path, wrong_size);
  auto index = ShapeIndex::get(expected.size, count);
  if (label.version == 1) {
    require_sound(label.bytes == std::uint64_t{index->size()} * block_bytes(count), path,
                  wrong_size);
    Control control;
    control.limits = limits;
    return Table::from_blocks(expected, std::move(index), file.payload, std::move(label.histogram),
                              control);
  }
  require_sound(label.bytes == row_bytes(index->size()) * kFactorial[count], path, wrong_size);
  return {expected, std::move(index), std::move(file.payload), std::move(label.histogram),
          label.fingerprint};
}

Automaton read_automaton(const fs::path& path, const Pruning& expected) {
  SealedFile file = read_sealed(path, kAutomatonFormat);
  require_same(to_pruning(file.label, path), expected, path);
  return Automaton(std::move(file.payload));
}

void write_table(OutputFile& file, const Table& table) {
  const Pattern& pattern = table.pattern();
  std::vector<std::uint64_t> fields(kHistogram);
  fields[kWidth] = pattern.size.width;
  fields[kHeight] = pattern.size.height;
  fields[kTiles] = pattern.tiles;
  fields[kBlank] = pattern.blank;
  fields[kFingerprint] = table.fingerprint();
  fields.insert(fields.end(), table.histogram().begin(), table.histogram().end());
  write_sealed(file, kTableFormat, fields, table.bytes());
}

void write_automaton(OutputFile& file, const Automaton& automaton, const Pruning& pruning) {
  std::array<std::uint64_t, kAutomatonFields> fields{};
  fields[kWidth] = pruning.size.width;
  fields[kHeight] = pruning.size.height;
  fields[kDepth] = pruning.depth;
  fields[kMetric] = static_cast<std::uint64_t>(pruning.metric);
  fields[kTies] = static_cast<std::uint64_t>(pruning.ties);
  const bool usual = pruning.metric == Metric::stm && pruning.ties == Ties::pruned;
  write_sealed(file, kAutomatonFormat, std::span(fields).first(usual ? kMetric : kAutomatonFields),
               automaton.bytes());
}

}  // namespace loyd
