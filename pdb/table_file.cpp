#include "pdb/table_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/domains/tiles/pruning/duplicate_words.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {
namespace {

namespace fs = std::filesystem;

enum TableField : std::uint8_t { kWidth, kHeight, kTiles, kBlank, kFingerprint, kHistogram };
enum SlideField : std::uint8_t { kGoalRow = kHeight + 1, kKinds, kSlideHistogram };
enum AutomatonField : std::uint8_t { kDepth = kHeight + 1, kMetric, kTies, kAutomatonFields };

void require_intact(bool holds, const fs::path& path, std::string_view fault) {
  if (!holds) throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path.string(), fault));
}

Size size_in(const FileHeader& label, const fs::path& path) {
  const std::uint64_t width = label.fields[kWidth];
  const std::uint64_t height = label.fields[kHeight];
  require_intact(std::min(width, height) >= Size::kMinSide &&
                     std::max(width, height) <= tiles::kMaxSetCells &&
                     width * height <= tiles::kMaxSetCells,
                 path, "its board is impossible");
  return {static_cast<int>(width), static_cast<int>(height)};
}

template <class Key>
void require_same(const Key& found, const Key& expected, const fs::path& path) {
  require_intact(found == expected, path, "it holds what belongs in " + file_name(found));
}

PdbHeader to_pdb_header(const FileHeader& label, const fs::path& path) {
  require_intact(label.version > 1, path, "it has format version 1, which is no longer read");
  require_intact(label.fields.size() > kHistogram, path, "its header lacks fields");
  const Size size = size_in(label, path);
  const std::uint64_t tiles = label.fields[kTiles];
  const std::uint64_t blank = label.fields[kBlank];
  require_intact(tiles != 0 && tiles <= tiles::all_cells(size) &&
                     std::popcount(tiles) <= kMaxPatternTiles &&
                     std::cmp_less(blank, size.cells()) && ((tiles >> blank) & 1) == 0,
                 path, "its pattern is impossible");
  return {.pattern = {size, static_cast<tiles::CellSet>(tiles), static_cast<int>(blank)},
          .histogram = {label.fields.begin() + kHistogram, label.fields.end()},
          .bytes = label.payload_bytes,
          .version = label.version,
          .fingerprint = label.fields[kFingerprint]};
}

AutomatonSpec to_pruning(FileHeader label, const fs::path& path) {
  // The usual automaton's header ends at its depth.
  if (label.fields.size() == kMetric) label.fields.resize(kAutomatonFields);
  require_intact(
      label.fields.size() == kAutomatonFields && (label.fields[kMetric] | label.fields[kTies]) <= 1,
      path, "its kind is impossible");
  const Size size = size_in(label, path);
  const auto metric = static_cast<Metric>(label.fields[kMetric]);
  const int most =
      metric == Metric::stm ? tiles::kMaxWordLength : tiles::Alphabet<Metric::mtm>::kMaxLength;
  require_intact(label.fields[kDepth] >= 2 && std::cmp_less_equal(label.fields[kDepth], most), path,
                 "its depth is impossible");
  require_intact(metric == Metric::stm || size.cells() <= tiles::kMaxMtmCells, path,
                 "its board is impossible");
  return {size, static_cast<int>(label.fields[kDepth]), metric,
          static_cast<tiles::Ties>(label.fields[kTies])};
}

MtmPattern to_slide_pattern(const FileHeader& label, const fs::path& path) {
  require_intact(label.fields.size() > kSlideHistogram, path, "its header lacks fields");
  MtmPattern pattern{.size = size_in(label, path), .kinds = {}};
  pattern.row = static_cast<int>(std::min<std::uint64_t>(label.fields[kGoalRow], Size::kMaxSide));
  for (std::uint64_t kinds = label.fields[kKinds]; kinds != 0; kinds >>= 4) {
    pattern.kinds += static_cast<char>('a' + (kinds & 15) - 1);
  }
  require_intact(pattern.valid(), path, "its pattern is impossible");
  require_intact(label.payload_bytes == MtmLayout(pattern).bytes, path,
                 "its size does not fit its pattern");
  return pattern;
}

PatternDatabase read_pdb(const fs::path& path, const Pattern& expected, const Limits& limits) {
  ChecksummedFile file = read_checksummed(path, kPdbFormat, limits);
  PdbHeader label = to_pdb_header(file.header, path);
  require_same(label.pattern, expected, path);
  const std::string_view wrong_size = "its size does not fit its pattern";
  const int count = expected.count();
  require_intact(
      label.bytes >= ShapeIndex::count_sets(expected.size, count) * kFactorial[count] / 8, path,
      wrong_size);
  auto index = ShapeIndex::get(expected.size, count);
  require_intact(label.bytes == row_bytes(index->size()) * kFactorial[count], path, wrong_size);
  return {expected, std::move(index), std::move(file.payload), std::move(label.histogram),
          label.fingerprint};
}

tiles::Automaton read_automaton(const fs::path& path, const AutomatonSpec& expected) {
  ChecksummedFile file = read_checksummed(path, kAutomatonFormat);
  require_same(to_pruning(file.header, path), expected, path);
  return tiles::Automaton(std::move(file.payload));
}

void write_pdb(OutputFile& file, const PatternDatabase& table) {
  const Pattern& pattern = table.pattern();
  std::vector<std::uint64_t> fields(kHistogram);
  fields[kWidth] = pattern.size.width;
  fields[kHeight] = pattern.size.height;
  fields[kTiles] = pattern.tiles;
  fields[kBlank] = pattern.blank;
  fields[kFingerprint] = table.fingerprint();
  fields.insert(fields.end(), table.histogram().begin(), table.histogram().end());
  write_checksummed(file, kPdbFormat, fields, table.bytes());
}

void write_automaton(OutputFile& file, const tiles::Automaton& automaton,
                     const AutomatonSpec& pruning) {
  std::array<std::uint64_t, kAutomatonFields> fields{};
  fields[kWidth] = pruning.size.width;
  fields[kHeight] = pruning.size.height;
  fields[kDepth] = pruning.depth;
  fields[kMetric] = static_cast<std::uint64_t>(pruning.metric);
  fields[kTies] = static_cast<std::uint64_t>(pruning.ties);
  const bool usual = pruning.metric == Metric::stm && pruning.ties == tiles::Ties::pruned;
  write_checksummed(file, kAutomatonFormat,
                    std::span(fields).first(usual ? kMetric : kAutomatonFields), automaton.bytes());
}

MtmPdb read_mtm_pdb(const fs::path& path, const MtmPattern& expected, const Limits& limits) {
  ChecksummedFile file = read_checksummed(path, kMtmPdbFormat, limits);
  require_same(to_slide_pattern(file.header, path), expected, path);
  const std::vector<std::uint64_t>& fields = file.header.fields;
  return {expected, MtmIndex(expected), std::move(file.payload),
          Histogram(fields.begin() + kSlideHistogram, fields.end())};
}

void write_mtm_pdb(OutputFile& file, const MtmPdb& table) {
  const MtmPattern& pattern = table.pattern;
  std::vector<std::uint64_t> fields(kSlideHistogram);
  fields[kWidth] = pattern.size.width;
  fields[kHeight] = pattern.size.height;
  fields[kGoalRow] = pattern.row;
  for (const char letter : std::views::reverse(pattern.kinds)) {
    fields[kKinds] = (fields[kKinds] << 4) | (letter - 'a' + 1);
  }
  fields.insert(fields.end(), table.histogram.begin(), table.histogram.end());
  write_checksummed(file, kMtmPdbFormat, fields, table.bits.bytes());
}

}  // namespace

std::string file_name(const Pattern& pattern) {
  return fmt::format("{}-tiles-{}-blank-{}{}", pattern.size.to_string(),
                     list_cells(pattern.tiles, '-'), pattern.blank, kPdbExtension);
}

std::string file_name(const MtmPattern& pattern) {
  return fmt::format("{}-kinds-{}-row-{}{}", pattern.size.to_string(), pattern.kinds, pattern.row,
                     kMtmPdbExtension);
}

std::string file_name(const AutomatonSpec& pruning) {
  return fmt::format(
      "{}{}{}-depth-{}{}", pruning.size.to_string(), pruning.metric == Metric::mtm ? "-mtm" : "",
      pruning.ties == tiles::Ties::kept ? "-all" : "", pruning.depth, kAutomatonExtension);
}

PdbHeader read_pdb_header(const fs::path& path) {
  return to_pdb_header(read_header(path, kPdbFormat), path);
}

AutomatonSpec read_automaton_header(const fs::path& path) {
  return to_pruning(read_header(path, kAutomatonFormat), path);
}

MtmPattern read_mtm_pdb_header(const fs::path& path) {
  return to_slide_pattern(read_header(path, kMtmPdbFormat), path);
}

TableRecipe<PatternDatabase> table_recipe(const Pattern& pattern) {
  return {.name = file_name(pattern),
          .cost = build_cost(pattern.size, pattern.count()),
          .build = [=](const Control& control) { return build_pdb(pattern, control); },
          .bytes = [](const PatternDatabase& table) { return table.bytes().size(); },
          .format = kPdbFormat,
          .read = [=](const fs::path& path,
                      const Limits& limits) { return read_pdb(path, pattern, limits); },
          .write = write_pdb};
}

TableRecipe<MtmPdb> table_recipe(const MtmPattern& pattern) {
  return {.name = file_name(pattern),
          .cost = build_cost(pattern),
          .build = [=](const Control& control) { return build_mtm_pdb(pattern, control); },
          .bytes = [](const MtmPdb& table) { return table.bits.bytes().size(); },
          .format = kMtmPdbFormat,
          .read = [=](const fs::path& path,
                      const Limits& limits) { return read_mtm_pdb(path, pattern, limits); },
          .write = write_mtm_pdb};
}

TableRecipe<tiles::Automaton> table_recipe(const AutomatonSpec& pruning, double build_seconds) {
  return {
      .name = file_name(pruning),
      .cost = {.seconds = build_seconds},
      .build =
          [=](const Control& control) {
            return tiles::Automaton::build(pruning.size, pruning.depth, control, pruning.metric,
                                           pruning.ties);
          },
      .bytes = [](const tiles::Automaton& automaton) { return automaton.bytes().size(); },
      .format = kAutomatonFormat,
      .read = [=](const fs::path& path, const Limits&) { return read_automaton(path, pruning); },
      .write =
          [=](OutputFile& file, const tiles::Automaton& automaton) {
            write_automaton(file, automaton, pruning);
          }};
}

}  // namespace loyd::pdb
