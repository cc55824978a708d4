#include "pdb/inventory.hpp"

#include <fmt/core.h>
#include <regex.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <set>
#include <string_view>
#include <system_error>
#include <tuple>

#include "engine/base/count_of.hpp"
#include "engine/base/error.hpp"
#include "pdb/partial/partial_table.hpp"
#include "pdb/rules/rule_table.hpp"
#include "pdb/stm/builder.hpp"
#include "pdb/table_file.hpp"
#include "pdb/twisty/table_plan.hpp"
#include "pdb/twisty/twisty_table.hpp"

namespace loyd::pdb {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDiffersFromRebuilt = "it differs from one that is built afresh";

constexpr std::string_view kPlanExtension = ".plan";

/// Whether the name has the form of one that loyd gives to a table.
bool has_generated_name(const fs::path& path) {
  static const regex_t names = [] {
    regex_t compiled{};
    regcomp(
        &compiled,
        "^[0-9]+x[0-9]+(-tiles(-[0-9]+)+-blank-[0-9]+[.]pdb|-kinds-[a-h]+-row-[0-9]+[.]mtm|"
        "(-mtm)?(-all)?-depth-[0-9]+[.]fsm)$|^(twisty|rules|partial)-[0-9a-f]{16}[.](pdb|plan)$",
        REG_EXTENDED | REG_NOSUB);
    return compiled;
  }();
  return regexec(&names, path.filename().c_str(), 0, nullptr, 0) == 0;
}

/// The user may give a copy any name, except the name of a different table.
void check_name(const fs::path& path, const std::string& own_name) {
  require_intact(!has_generated_name(path) || path.filename() == own_name, path,
                 "it holds what belongs in " + own_name);
}

/// Checks the file, and returns its table if the check is to be `deep`.
template <class T>
std::optional<T> check_stored(const fs::path& path, const TableRecipe<T>& recipe, bool deep,
                              const Limits& limits) {
  check_name(path, recipe.name);
  if (deep) return recipe.read(path, limits);
  if (recipe.check) {
    recipe.check(path, limits);
  } else {
    recipe.read(path, limits);
  }
  return std::nullopt;
}

struct FileKind {
  std::string_view extension;
  std::string_view name;
  FileFormat format;
  void (*describe)(StoredFile&, const FileKind&);
  /// Returns whether the check was deep.
  bool (*check)(const fs::path&, const FileKind&, bool deep, const Control&);
  /// The files of defined puzzles and of partial goals are known by this prefix or by their
  /// signature. They do not hold their puzzle, so they have no deep check.
  std::string_view prefix = {};
  std::string_view description = {};
};

void describe_table(StoredFile& file, const FileKind& /*kind*/) {
  const Pattern pattern = read_pdb_header(file.path).pattern;
  file.size = pattern.size;
  file.description = count_of(pattern.count(), "tile");
}

bool check_table(const fs::path& path, const FileKind& /*kind*/, bool deep,
                 const Control& control) {
  const auto table =
      check_stored(path, table_recipe(read_pdb_header(path).pattern), deep, control.limits);
  if (!table) return false;
  if (const auto fault = find_wrong_entry(*table, control)) require_intact(false, path, *fault);
  return true;
}

void describe_automaton(StoredFile& file, const FileKind& /*kind*/) {
  const AutomatonSpec spec = read_automaton_header(file.path);
  file.size = spec.size;
  file.description =
      fmt::format("{}pruning to depth {}{}", spec.metric == Metric::mtm ? "multi-tile " : "",
                  spec.depth, spec.ties == tiles::Ties::kept ? ", for all solutions" : "");
}

bool check_automaton(const fs::path& path, const FileKind& /*kind*/, bool deep,
                     const Control& control) {
  const auto recipe = table_recipe(read_automaton_header(path));
  const auto automaton = check_stored(path, recipe, deep, control.limits);
  if (!automaton) return false;
  const tiles::Automaton rebuilt = recipe.build(control);
  require_intact(std::ranges::equal(automaton->bytes(), rebuilt.bytes()), path,
                 kDiffersFromRebuilt);
  return true;
}

void describe_mtm_pdb(StoredFile& file, const FileKind& /*kind*/) {
  const MtmPattern pattern = read_mtm_pdb_header(file.path);
  file.size = pattern.size;
  const std::set<char> kinds(pattern.kinds.begin(), pattern.kinds.end());
  file.description = fmt::format("multi-tile moves, {} kinds of tile", kinds.size());
}

bool check_mtm_pdb(const fs::path& path, const FileKind& /*kind*/, bool deep,
                   const Control& control) {
  const auto recipe = table_recipe(read_mtm_pdb_header(path));
  const auto table = check_stored(path, recipe, deep, control.limits);
  if (!table) return false;
  const MtmPdb rebuilt = recipe.build(control);
  const bool same_bits = std::ranges::equal(table->bits.bytes(), rebuilt.bits.bytes());
  require_intact(same_bits && table->histogram == rebuilt.histogram, path, kDiffersFromRebuilt);
  return true;
}

/// The first field of a defined puzzle's file is the digest in its name.
bool check_derived_file(const fs::path& path, const FileKind& kind, bool /*deep*/,
                        const Control& control) {
  const FileHeader header = check_checksummed(path, kind.format, control.limits);
  require_intact(!header.fields.empty(), path, "its header has no digest");
  check_name(path, fmt::format("{}{:016x}{}", kind.prefix, header.fields[0], kind.extension));
  return false;
}

void describe_derived_file(StoredFile& file, const FileKind& kind) {
  std::ignore = read_header(file.path, kind.format);
  file.description = kind.description;
}

void describe_partial_table(StoredFile& file, const FileKind& kind) {
  const std::vector<std::uint64_t> fields = read_header(file.path, kind.format).fields;
  require_intact(fields.size() == partial::kTableFields, file.path, "its header lacks fields");
  file.size = {static_cast<int>(fields[partial::kWidthField]),
               static_cast<int>(fields[partial::kHeightField])};
  const std::uint64_t tiles = fields[partial::kTilesField];
  file.description = fmt::format("{}, {}{} of a partial goal", file.size->to_string(),
                                 fields[partial::kMetricField] == 0 ? "" : "multi-tile moves, ",
                                 count_of(tiles, "tile"));
}

constexpr FileKind derived_kind(std::string_view prefix, std::string_view extension,
                                std::string_view name, FileFormat format,
                                std::string_view description) {
  return {extension, name, format, describe_derived_file, check_derived_file, prefix, description};
}

constexpr std::array kFileKinds{
    FileKind{kPdbExtension, "table", kPdbFormat, describe_table, check_table},
    FileKind{kAutomatonExtension, "automaton", kAutomatonFormat, describe_automaton,
             check_automaton},
    FileKind{kMtmPdbExtension, "mtm-table", kMtmPdbFormat, describe_mtm_pdb, check_mtm_pdb},
    derived_kind("twisty-", kPdbExtension, "twisty-table", twisty::kTwistyTableFormat,
                 "distances of a twisty puzzle"),
    derived_kind("twisty-", kPlanExtension, "twisty-plan", twisty::kTwistyPlanFormat,
                 "the choice of tables for a twisty puzzle"),
    derived_kind("rules-", kPdbExtension, "rules-table", rules::kRuleTableFormat,
                 "distances of an abstraction of a rule set"),
    derived_kind("rules-", kPlanExtension, "rules-plan", rules::kRulePlanFormat,
                 "the choice of tables for a rule set"),
    FileKind{kPdbExtension, "partial-table", partial::kTableFormat, describe_partial_table,
             check_derived_file, "partial-"},
};

bool is_unfinished(const fs::path& path) { return path.extension() == OutputFile::kTempSuffix; }

fs::path finished_name(const fs::path& path) {
  return is_unfinished(path) ? path.stem() : path.filename();
}

bool has_signature_of(const fs::path& path, FileFormat format) {
  if (std::error_code unknown; !fs::is_regular_file(path, unknown)) return false;
  std::string start(64, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return checksummed_file_type(format, "").has_signature(start);
}

/// A file that the user names is treated as a single-tile PDB, unless it is known as another kind.
const FileKind& kind_of(const fs::path& path) {
  const fs::path name = finished_name(path);
  const FileKind* found = &kFileKinds.front();
  for (const FileKind& kind : kFileKinds) {
    const bool by_name =
        name.extension() == kind.extension && name.string().starts_with(kind.prefix);
    const bool by_content =
        !kind.prefix.empty() && !has_generated_name(name) && has_signature_of(path, kind.format);
    if (by_name || by_content) found = &kind;
  }
  return *found;
}

}  // namespace

std::vector<fs::path> stored_files(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    const fs::path name = finished_name(entry);
    const bool table = name.extension() == kind_of(entry).extension;
    if (table || is_unique_temp_file(entry)) paths.push_back(entry);
  }
  if (failure && failure != std::errc::no_such_file_or_directory) {
    throw Error(Fault::system,
                fmt::format("cannot read {}: {}", folder.string(), failure.message()));
  }
  std::ranges::sort(paths);
  return paths;
}

StoredFile describe_file(const fs::path& path) {
  StoredFile file;
  file.path = path;
  std::error_code gone;
  if (const std::uintmax_t bytes = fs::file_size(path, gone); !gone) file.bytes = bytes;
  if (is_unfinished(path)) {
    file.kind = "unfinished";
    file.description = "being built, or left by a build that was killed";
    return file;
  }
  file.kind = kind_of(path).name;
  try {
    const FileKind& kind = kind_of(path);
    kind.describe(file, kind);
  } catch (const Error& error) {
    file.fault = error.what();
  }
  return file;
}

bool check_file(const fs::path& path, bool deep, const Control& control) {
  const FileKind& kind = kind_of(path);
  return kind.check(path, kind, deep, control);
}

Removal remove_table_file(const fs::path& path, const fs::path& folder) {
  FileType type{.noun = "table", .has_signature = [](std::string_view start) {
                  return std::ranges::any_of(kFileKinds, [&](const FileKind& kind) {
                    return checksummed_file_type(kind.format, "").has_signature(start);
                  });
                }};
  std::error_code unknown;
  const bool in_folder = fs::equivalent(path.parent_path() / ".", folder, unknown);
  if (in_folder && (has_generated_name(finished_name(path)) || is_unique_temp_file(path))) {
    type.own_path = path;
  }
  return remove_own_file(path, type);
}

}  // namespace loyd::pdb
