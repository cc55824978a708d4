// Internal. Tables and automata as files. docs/formats.md gives the layouts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "loyd/engine/system/sealed_file.hpp"
#include "loyd/engine/tiles/automaton.hpp"
#include "loyd/pdb/table.hpp"

namespace loyd {

inline constexpr FileFormat kTableFormat{.kind = "table", .version = 2};
inline constexpr FileFormat kAutomatonFormat{.kind = "pruning", .version = 1};
inline constexpr std::string_view kTableExtension = ".pdb";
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
[[nodiscard]] std::string file_name(const Pruning& pruning);

// Checks for the readers of every kind of table. They throw Fault::damaged.
void require_sound(bool holds, const std::filesystem::path& path, std::string_view fault);
/// The board that a label's first two fields give.
[[nodiscard]] Size size_in(const Label& label, const std::filesystem::path& path);

template <class Key>
void require_same(const Key& found, const Key& expected, const std::filesystem::path& path) {
  require_sound(found == expected, path, "it holds what belongs in " + file_name(found));
}

/// A table file's header.
struct TableLabel {
  Pattern pattern;
  Histogram histogram;
  std::uint64_t bytes = 0;
  std::uint32_t version = 0;
  std::uint64_t fingerprint = 0;
};

// The readers throw Fault::damaged, Fault::newer or Fault::system. Only the ones that return the
// data check its checksum.
[[nodiscard]] TableLabel read_table_label(const std::filesystem::path& path);
[[nodiscard]] Pruning read_automaton_label(const std::filesystem::path& path);
[[nodiscard]] Table read_table(const std::filesystem::path& path, const Pattern& expected,
                               const Limits& limits = {});
[[nodiscard]] Automaton read_automaton(const std::filesystem::path& path, const Pruning& expected);

void write_table(OutputFile& file, const Table& table);
void write_automaton(OutputFile& file, const Automaton& automaton, const Pruning& pruning);

}  // namespace loyd
