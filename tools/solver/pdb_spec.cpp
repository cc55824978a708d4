#include "loyd/tools/solver/pdb_spec.hpp"

#include <algorithm>
#include <optional>

#include "loyd/heuristics/slide_presets.hpp"
#include "loyd/tools/solver/heuristic_name.hpp"
#include "loyd/tools/solver/provision.hpp"
#include "loyd/tools/solver/slide_shelf.hpp"

namespace loyd {
namespace {

PdbSpec resolve_pdb_names(std::span<const std::string> names, const Relabelling& labels,
                          Metric metric, decltype(preset_catalogue) stm_preset,
                          decltype(slide_patterns) mtm_preset) {
  const Puzzle& puzzle = labels.puzzle();
  Catalogue catalogue{.puzzle = puzzle, .partitions = {}};
  std::optional<Preset> largest;
  for (const std::string& name : names) {
    const std::optional<Preset> preset = table_preset(name);
    if (preset && metric == Metric::mtm) {
      largest = std::max(largest, preset);
    } else if (names_tables(name)) {
      catalogue += preset ? stm_preset(*preset, puzzle) : named_catalogue({&name, 1}, labels);
    }
  }
  PdbSpec spec;
  if (!catalogue.partitions.empty()) {
    spec.partitions = catalogue.partitions;
    spec.automaton_depth = automaton_depth(catalogue);
  }
  if (largest) {
    spec.mtm_patterns = mtm_preset(*largest, puzzle);
    spec.mtm_automaton_depth = mtm_automaton_depth(puzzle.size);
  }
  return spec;
}

}  // namespace

PdbSpec pdb_spec(std::span<const std::string> names, const Relabelling& labels, Metric metric) {
  return resolve_pdb_names(names, labels, metric, preset_catalogue, slide_patterns);
}

PdbSpec version1_pdb_spec(std::span<const std::string> names, const Relabelling& labels,
                          Metric metric) {
  return resolve_pdb_names(names, labels, metric, version1_catalogue, version1_slide_patterns);
}

}  // namespace loyd
