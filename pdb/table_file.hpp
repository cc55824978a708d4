// Internal. The tables of both metrics, and automata, as files. docs/formats.md gives the layouts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "engine/base/checksummed_file.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/mtm/mtm_pdb.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

inline constexpr FileFormat kPdbFormat{.kind = "table", .version = 2};
inline constexpr FileFormat kMtmPdbFormat{.kind = "slides", .version = 1};
inline constexpr FileFormat kAutomatonFormat{.kind = "pruning", .version = 1};
inline constexpr std::string_view kPdbExtension = ".pdb";
inline constexpr std::string_view kMtmPdbExtension = ".mtm";
inline constexpr std::string_view kAutomatonExtension = ".fsm";

/// The parameters that identify a pruning automaton.
struct AutomatonSpec {
  Size size;
  int depth = 0;
  Metric metric = Metric::stm;
  tiles::Ties ties = tiles::Ties::pruned;

  auto operator<=>(const AutomatonSpec&) const = default;
};

[[nodiscard]] std::string file_name(const Pattern& pattern);
[[nodiscard]] std::string file_name(const MtmPattern& pattern);
[[nodiscard]] std::string file_name(const AutomatonSpec& spec);

/// How to build, read and write each kind. A single-tile pattern must be canonical.
[[nodiscard]] TableRecipe<PatternDatabase> table_recipe(const Pattern& pattern);
[[nodiscard]] TableRecipe<MtmPdb> table_recipe(const MtmPattern& pattern);
[[nodiscard]] TableRecipe<tiles::Automaton> table_recipe(const AutomatonSpec& spec,
                                                         double build_seconds = 0);

struct PdbHeader {
  Pattern pattern;
  Histogram histogram;
  std::uint64_t bytes = 0;
  std::uint32_t version = 0;
  std::uint64_t fingerprint = 0;
};

/// Throws Fault::damaged, with the path and `fault` in its message, unless `holds`.
void require_intact(bool holds, const std::filesystem::path& path, std::string_view fault);

// These read only a file's header. They throw Fault::damaged, Fault::newer or Fault::system.
[[nodiscard]] PdbHeader read_pdb_header(const std::filesystem::path& path);
[[nodiscard]] MtmPattern read_mtm_pdb_header(const std::filesystem::path& path);
[[nodiscard]] AutomatonSpec read_automaton_header(const std::filesystem::path& path);

}  // namespace loyd::pdb
