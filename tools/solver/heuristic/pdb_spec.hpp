// Internal. The tables of a heuristic, spelled out so that they depend on no preset's definition.
#pragma once

#include <filesystem>
#include <span>
#include <variant>
#include <vector>

#include "engine/domains/tiles/relabelling.hpp"
#include "heuristics/pdb/catalogue.hpp"
#include "heuristics/pdb/presets.hpp"
#include "pdb/mtm/mtm_index.hpp"

namespace loyd::solver {

/// What one "pdb:" name asks for: a preset, a partition or a catalogue file.
using PdbChoice = std::variant<pdb::Preset, pdb::Partition, std::filesystem::path>;

/// Checkpoints store it, so that they resume after a later release has changed a preset.
struct PdbSpec {
  std::vector<pdb::Partition> partitions;  ///< Of the single-tile tables.
  int automaton_depth = 0;
  std::vector<pdb::MtmPattern> mtm_patterns;
  int mtm_automaton_depth = 0;

  auto operator<=>(const PdbSpec&) const = default;
};

/// How many move sequences the catalogue's automaton examines. Larger tables serve longer searches
/// and so get a deeper automaton, which still takes less time to build than they do.
[[nodiscard]] double automaton_paths(const pdb::Catalogue& catalogue);
/// The same for multi-tile tables. A deeper automaton saves under 2% of the nodes.
inline constexpr double kMtmAutomatonPaths = 3e5;

[[nodiscard]] PdbSpec pdb_spec(const pdb::Catalogue& catalogue);

/// In the multi-tile metric a preset means that metric's tables, and of several presets the largest
/// is used. Throws Fault::input.
[[nodiscard]] PdbSpec pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                               Metric metric);

/// The same, with the presets that a checkpoint of version 1 means by their names.
[[nodiscard]] PdbSpec version1_pdb_spec(std::span<const PdbChoice> choices,
                                        const tiles::Relabelling& labels, Metric metric);

}  // namespace loyd::solver

namespace loyd {

// Argument-dependent lookup finds these through the namespace of the archive.
void serialize(auto& archive, pdb::MtmPattern& it) {
  archive(it.size.width, it.size.height, it.row, it.kinds);
}

void serialize(auto& archive, solver::PdbSpec& it) {
  archive(it.partitions, it.automaton_depth, it.mtm_patterns, it.mtm_automaton_depth);
}

}  // namespace loyd
