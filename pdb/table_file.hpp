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

namespace loyd {

inline constexpr FileFormat kTableFormat{.kind = "table", .version = 2};
inline constexpr FileFormat kSlideTableFormat{.kind = "slides", .version = 1};
inline constexpr FileFormat kAutomatonFormat{.kind = "pruning", .version = 1};
inline constexpr std::string_view kTableExtension = ".pdb";
inline constexpr std::string_view kSlideTableExtension = ".mtm";
inline constexpr std::string_view kAutomatonExtension = ".fsm";

/// What one automaton is about.
struct Pruning {
  Size size;
  int depth = 0;
  Metric metric = Metric::stm;
  Ties ties = Ties::pruned;

  auto operator<=>(const Pruning&) const = default;
};

[[nodiscard]] std::string file_name(const Pattern& pattern);
[[nodiscard]] std::string file_name(const SlidePattern& pattern);
[[nodiscard]] std::string file_name(const Pruning& pruning);

/// How to build, read and write each kind. A single-tile pattern must be canonical.
[[nodiscard]] TableRecipe<Table> table_recipe(const Pattern& pattern);
[[nodiscard]] TableRecipe<SlideTable> table_recipe(const SlidePattern& pattern);
[[nodiscard]] TableRecipe<Automaton> table_recipe(const Pruning& pruning, double build_seconds = 0);

/// A table file's header.
struct TableLabel {
  Pattern pattern;
  Histogram histogram;
  std::uint64_t bytes = 0;
  std::uint32_t version = 0;
  std::uint64_t fingerprint = 0;
};

// These read only a file's header. They throw Fault::damaged, Fault::newer or Fault::system.
[[nodiscard]] TableLabel read_table_label(const std::filesystem::path& path);
[[nodiscard]] SlidePattern read_slide_label(const std::filesystem::path& path);
[[nodiscard]] Pruning read_automaton_label(const std::filesystem::path& path);

}  // namespace loyd
