#include "tools/solver/heuristic/pdb_spec.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "engine/domains/tiles/pruning/automaton.hpp"
#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"

namespace loyd::solver {
namespace {

PdbSpec resolve_pdbs(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                     Metric metric, decltype(pdb::preset_catalogue) stm_preset,
                     decltype(pdb::mtm_patterns) mtm_preset) {
  const tiles::Puzzle& puzzle = labels.puzzle();
  pdb::require_table_size(puzzle.size);
  pdb::Catalogue catalogue{.puzzle = puzzle, .partitions = {}};
  std::optional<pdb::Preset> largest;
  for (const PdbChoice& choice : choices) {
    if (const auto* const file = std::get_if<std::filesystem::path>(&choice)) {
      catalogue += pdb::CatalogueText::read(*file).catalogue(labels);
    } else if (const auto* const partition = std::get_if<pdb::Partition>(&choice)) {
      catalogue.partitions.push_back(*partition);
    } else if (metric == Metric::stm) {
      catalogue += stm_preset(std::get<pdb::Preset>(choice), puzzle);
    } else {
      largest = std::max(largest, std::optional(std::get<pdb::Preset>(choice)));
    }
  }
  PdbSpec spec = catalogue.partitions.empty() ? PdbSpec{} : pdb_spec(catalogue);
  if (largest) {
    spec.mtm_patterns = mtm_preset(*largest, puzzle);
    spec.mtm_automaton_depth =
        tiles::Automaton::depth_for(puzzle.size, kMtmAutomatonPaths, Metric::mtm);
  }
  return spec;
}

}  // namespace

double automaton_paths(const pdb::Catalogue& catalogue) {
  const std::uint64_t table_bytes = catalogue.table_bytes();
  if (table_bytes < 1'000'000) return 3e4;
  if (table_bytes < 20'000'000) return 3e5;
  return catalogue.puzzle.size.cells() <= 16 ? 2e6 : 1e7;
}

PdbSpec pdb_spec(const pdb::Catalogue& catalogue) {
  return {.partitions = catalogue.partitions,
          .automaton_depth =
              tiles::Automaton::depth_for(catalogue.puzzle.size, automaton_paths(catalogue)),
          .mtm_patterns = {}};
}

PdbSpec pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                 Metric metric) {
  return resolve_pdbs(choices, labels, metric, pdb::preset_catalogue, pdb::mtm_patterns);
}

PdbSpec version1_pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                          Metric metric) {
  return resolve_pdbs(choices, labels, metric, pdb::version1_catalogue, pdb::version1_mtm_patterns);
}

}  // namespace loyd::solver
