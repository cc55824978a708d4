#include "pdb/table_file.hpp"

#include <fmt/core.h>

#include <algorithm>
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
enum MtmField : std::uint8_t { kGoalRow = kHeight + 1, kKinds, kMtmHistogram };
enum AutomatonField : std::uint8_t { kDepth = kHeight + 1, kMetric, kTies, kAutomatonFields };

constexpr std::string_view kWrongSize = "its size does not fit its pattern";

Size size_in(const FileHeader& header, const fs::path& path) {
  const std::uint64_t width = header.fields[kWidth];
  const std::uint64_t height = header.fields[kHeight];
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

PdbHeader to_pdb_header(const FileHeader& header, const fs::path& path) {
  require_intact(header.version > 1, path, "it has format version 1, which is no longer read");
  require_intact(header.fields.size() > kHistogram, path, "its header lacks fields");
  const Size size = size_in(header, path);
  const std::uint64_t tiles = header.fields[kTiles];
  const std::uint64_t blank = header.fields[kBlank];
  require_intact(tiles != 0 && tiles <= all_cells(size) &&
                     std::popcount(tiles) <= kMaxPatternTiles &&
                     std::cmp_less(blank, size.cells()) && ((tiles >> blank) & 1) == 0,
                 path, "its pattern is impossible");
  return {.pattern = {size, static_cast<CellSet>(tiles), static_cast<int>(blank)},
          .histogram = {header.fields.begin() + kHistogram, header.fields.end()},
          .bytes = header.payload_bytes,
          .version = header.version,
          .fingerprint = header.fields[kFingerprint]};
}

AutomatonSpec to_automaton_spec(FileHeader header, const fs::path& path) {
  // The header of a single-tile automaton that prunes ties ends at the depth.
  if (header.fields.size() == kMetric) header.fields.resize(kAutomatonFields);
  require_intact(header.fields.size() == kAutomatonFields &&
                     (header.fields[kMetric] | header.fields[kTies]) <= 1,
                 path, "its kind is impossible");
  const Size size = size_in(header, path);
  const auto metric = static_cast<Metric>(header.fields[kMetric]);
  const int most = metric == Metric::stm ? tiles::Alphabet<Metric::stm>::kMaxLength
                                         : tiles::Alphabet<Metric::mtm>::kMaxLength;
  require_intact(header.fields[kDepth] >= 2 && std::cmp_less_equal(header.fields[kDepth], most),
                 path, "its depth is impossible");
  require_intact(metric == Metric::stm || size.cells() <= tiles::kMaxMtmCells, path,
                 "its board is impossible");
  return {size, static_cast<int>(header.fields[kDepth]), metric,
          static_cast<tiles::Ties>(header.fields[kTies])};
}

MtmPattern to_mtm_pattern(const FileHeader& header, const fs::path& path) {
  require_intact(header.fields.size() > kMtmHistogram, path, "its header lacks fields");
  MtmPattern pattern{.size = size_in(header, path), .kinds = {}};
  pattern.row = static_cast<int>(std::min<std::uint64_t>(header.fields[kGoalRow], Size::kMaxSide));
  for (std::uint64_t kinds = header.fields[kKinds]; kinds != 0; kinds >>= 4) {
    pattern.kinds += static_cast<char>('a' + (kinds & 15) - 1);
  }
  require_intact(pattern.valid(), path, "its pattern is impossible");
  require_intact(header.payload_bytes == MtmLayout(pattern).bytes, path, kWrongSize);
  return pattern;
}

/// Checks that the file holds all of `pattern`, and returns the pattern's index.
auto checked_index(const PdbHeader& header, const Pattern& pattern, const fs::path& path) {
  const int count = pattern.count();
  require_same(header.pattern, pattern, path);
  const std::uint64_t least = ShapeIndex::count_sets(pattern.size, count) * kFactorial[count] / 8;
  require_intact(header.bytes >= least, path, kWrongSize);
  auto index = ShapeIndex::get(pattern.size, count);
  require_intact(header.bytes == row_bytes(index->size()) * kFactorial[count], path, kWrongSize);
  return index;
}

/// Returns `count` fields, of which only the board's size is set, followed by the histogram.
std::vector<std::uint64_t> header_fields(Size size, std::size_t count, const Histogram& histogram) {
  std::vector<std::uint64_t> fields(count);
  fields[kWidth] = size.width;
  fields[kHeight] = size.height;
  fields.insert(fields.end(), histogram.begin(), histogram.end());
  return fields;
}

}  // namespace

void require_intact(bool holds, const fs::path& path, std::string_view fault) {
  if (!holds) throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path.string(), fault));
}

std::string file_name(const Pattern& pattern) {
  return fmt::format("{}-tiles-{}-blank-{}{}", pattern.size.to_string(),
                     list_cells(pattern.tiles, '-'), pattern.blank, kPdbExtension);
}

std::string file_name(const MtmPattern& pattern) {
  return fmt::format("{}-kinds-{}-row-{}{}", pattern.size.to_string(), pattern.kinds, pattern.row,
                     kMtmPdbExtension);
}

std::string file_name(const AutomatonSpec& spec) {
  return fmt::format("{}{}{}-depth-{}{}", spec.size.to_string(),
                     spec.metric == Metric::mtm ? "-mtm" : "",
                     spec.ties == tiles::Ties::kept ? "-all" : "", spec.depth, kAutomatonExtension);
}

PdbHeader read_pdb_header(const fs::path& path) {
  return to_pdb_header(read_header(path, kPdbFormat), path);
}

AutomatonSpec read_automaton_header(const fs::path& path) {
  return to_automaton_spec(read_header(path, kAutomatonFormat), path);
}

MtmPattern read_mtm_pdb_header(const fs::path& path) {
  return to_mtm_pattern(read_header(path, kMtmPdbFormat), path);
}

TableRecipe<PatternDatabase> table_recipe(const Pattern& pattern) {
  const auto read = [=](const fs::path& path, const Limits& limits) {
    ChecksummedFile file = read_checksummed(path, kPdbFormat, limits);
    PdbHeader header = to_pdb_header(file.header, path);
    auto index = checked_index(header, pattern, path);
    return PatternDatabase(pattern, std::move(index), std::move(file.payload),
                           std::move(header.histogram), header.fingerprint);
  };
  const auto write = [=](OutputFile& file, const PatternDatabase& table) {
    auto fields = header_fields(pattern.size, kHistogram, table.histogram());
    fields[kTiles] = pattern.tiles;
    fields[kBlank] = pattern.blank;
    fields[kFingerprint] = table.fingerprint();
    write_checksummed(file, kPdbFormat, fields, table.bytes());
  };
  const auto build = [=](const Control& control) { return build_pdb(pattern, control); };
  const auto bytes = [](const PatternDatabase& table) { return table.bytes().size(); };
  const auto check = [=](const fs::path& path, const Limits& limits) {
    checked_index(to_pdb_header(check_checksummed(path, kPdbFormat, limits), path), pattern, path);
  };
  const auto prepare = [=] { return ShapeIndex::get(pattern.size, pattern.count()); };
  const BuildCost cost = build_cost(pattern.size, pattern.count());
  return {file_name(pattern), cost, build, bytes, kPdbFormat, read, write, check, prepare};
}

TableRecipe<MtmPdb> table_recipe(const MtmPattern& pattern) {
  const auto read = [=](const fs::path& path, const Limits& limits) {
    ChecksummedFile file = read_checksummed(path, kMtmPdbFormat, limits);
    require_same(to_mtm_pattern(file.header, path), pattern, path);
    Histogram histogram(file.header.fields.begin() + kMtmHistogram, file.header.fields.end());
    return MtmPdb{pattern, MtmIndex(pattern), std::move(file.payload), std::move(histogram)};
  };
  const auto write = [=](OutputFile& file, const MtmPdb& table) {
    auto fields = header_fields(pattern.size, kMtmHistogram, table.histogram);
    fields[kGoalRow] = pattern.row;
    for (const char letter : std::views::reverse(pattern.kinds)) {
      fields[kKinds] = (fields[kKinds] << 4) | (letter - 'a' + 1);
    }
    write_checksummed(file, kMtmPdbFormat, fields, table.bits.bytes());
  };
  const auto build = [=](const Control& control) { return build_mtm_pdb(pattern, control); };
  const auto bytes = [](const MtmPdb& table) { return table.bits.bytes().size(); };
  const auto check = [=](const fs::path& path, const Limits& limits) {
    const FileHeader header = check_checksummed(path, kMtmPdbFormat, limits);
    require_same(to_mtm_pattern(header, path), pattern, path);
  };
  return {file_name(pattern), build_cost(pattern), build, bytes, kMtmPdbFormat, read, write, check};
}

TableRecipe<tiles::Automaton> table_recipe(const AutomatonSpec& spec, double build_seconds) {
  const auto read = [=](const fs::path& path, const Limits& /*limits*/) {
    ChecksummedFile file = read_checksummed(path, kAutomatonFormat);
    require_same(to_automaton_spec(file.header, path), spec, path);
    return tiles::Automaton(std::move(file.payload));
  };
  const auto write = [=](OutputFile& file, const tiles::Automaton& automaton) {
    auto fields = header_fields(spec.size, kAutomatonFields, {});
    fields[kDepth] = spec.depth;
    fields[kMetric] = static_cast<std::uint64_t>(spec.metric);
    fields[kTies] = static_cast<std::uint64_t>(spec.ties);
    if (spec.metric == Metric::stm && spec.ties == tiles::Ties::pruned) fields.resize(kMetric);
    write_checksummed(file, kAutomatonFormat, fields, automaton.bytes());
  };
  const auto build = [=](const Control& control) {
    return tiles::Automaton::build(spec.size, spec.depth, control, spec.metric, spec.ties);
  };
  const auto bytes = [](const tiles::Automaton& automaton) { return automaton.bytes().size(); };
  return {file_name(spec), {.seconds = build_seconds}, build, bytes, kAutomatonFormat, read, write};
}

}  // namespace loyd::pdb
