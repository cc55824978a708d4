#include "loyd/tools/solver/heuristic_name.hpp"

#include <fmt/core.h>

#include <cctype>
#include <string_view>

#include "loyd/engine/error.hpp"
#include "loyd/heuristics/catalogue_text.hpp"
#include "loyd/heuristics/classic.hpp"
#include "loyd/heuristics/presets.hpp"

namespace loyd {
namespace {

constexpr std::string_view kTablePrefix = "pdb:";

Catalogue catalogue_of(const std::string& text, const Relabelling& labels) {
  if (const auto preset = preset_named(text)) return preset_catalogue(*preset, labels.puzzle());
  if (text.starts_with('@')) return CatalogueText::read(text.substr(1)).catalogue(labels);
  return {.puzzle = labels.puzzle(), .partitions = {parse_partition(text, labels)}};
}

}  // namespace

bool names_tables(const std::string& name) { return name.starts_with(kTablePrefix); }

bool names_evaluator(const std::string& name) {
  return name == BeamSolver::kFormulaName || name == BeamSolver::kBuiltInName ||
         (name.starts_with(kModelPrefix) && name != kModelPrefix);
}

std::optional<Preset> table_preset(const std::string& name) {
  return names_tables(name) ? preset_named(name.substr(kTablePrefix.size())) : std::nullopt;
}

bool is_admissible(const std::string& name, Metric metric) {
  if (names_evaluator(name)) return false;
  return metric == Metric::stm || name == "auto" || name == "zero" || name == kSlideBoundName ||
         table_preset(name);
}

std::string heuristic_choices() {
  std::string list = "auto, zero";
  for (const ClassicInfo& row : kClassicHeuristics) list += fmt::format(", {}", row.name);
  list += fmt::format(", {}, {}, {}, {}, {}FILE", Classics::kWalkingName, kSlideBoundName,
                      BeamSolver::kFormulaName, BeamSolver::kBuiltInName, kModelPrefix);
  for (const Preset preset : kPresets) list += fmt::format(", pdb:{}", preset_name(preset));
  return list + ", pdb:1,2,3/4,5,6 or pdb:@FILE";
}

void check_heuristic_name(const std::string& name, Metric metric) {
  if (name == kSlideBoundName) {
    if (metric == Metric::mtm) return;
    throw Error(Fault::input, fmt::format("the heuristic {} needs --metric mtm", name));
  }
  if (name == "auto" || Classics{}.add(name) || names_evaluator(name)) return;
  if (names_tables(name)) {
    const std::string text = name.substr(kTablePrefix.size());
    const bool numbers = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    if (preset_named(text) || numbers || text.starts_with('@')) return;
  }
  throw Error(Fault::input,
              fmt::format("'{}' is not a heuristic; use {}", name, heuristic_choices()));
}

Catalogue named_catalogue(std::span<const std::string> names, const Relabelling& labels) {
  require_table_size(labels.puzzle().size);
  Catalogue all{.puzzle = labels.puzzle(), .partitions = {}};
  for (const std::string& name : names) {
    if (!names_tables(name)) continue;
    all += catalogue_of(name.substr(kTablePrefix.size()), labels);
  }
  return all;
}

}  // namespace loyd
