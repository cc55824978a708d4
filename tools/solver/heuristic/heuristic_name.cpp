#include "tools/solver/heuristic/heuristic_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string_view>

#include "engine/base/error.hpp"
#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"
#include "tools/solver/heuristic/classic_heuristic.hpp"

namespace loyd::solver {
namespace {

constexpr std::string_view kTablePrefix = "pdb:";

PdbChoice parse_pdb_choice(std::string_view text, const tiles::Relabelling& labels) {
  if (const auto preset = pdb::preset_named(text)) return *preset;
  if (text.starts_with('@')) return std::filesystem::path(text.substr(1));
  return pdb::parse_partition(text, labels);
}

/// A goal in which each tile has the number of its cell, except that the blank has changed places
/// with the tile of cell 0.
tiles::Relabelling numbered_by_cell(const tiles::Puzzle& puzzle) {
  std::vector<Tile> goal = tiles::solved_board(puzzle.size);
  std::swap(goal[0], goal[puzzle.blank_home]);
  return tiles::Relabelling(Board(puzzle.size, goal));
}

}  // namespace

bool names_tables(const std::string& name) { return name.starts_with(kTablePrefix); }

bool names_evaluator(const std::string& name) {
  return name == BeamSolver::kFormulaName || name == BeamSolver::kBuiltInName ||
         (name.starts_with(kModelPrefix) && name != kModelPrefix);
}

std::optional<pdb::Preset> table_preset(const std::string& name) {
  return names_tables(name) ? pdb::preset_named(name.substr(kTablePrefix.size())) : std::nullopt;
}

bool are_admissible(std::span<const std::string> names, Metric metric) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    if (metric == Metric::stm) return !names_evaluator(name);
    return name == "auto" || name == "zero" || name == kSlideBoundName || table_preset(name);
  });
}

std::string heuristic_choices() {
  std::string list = "auto, zero";
  for (const tiles::ClassicInfo& row : tiles::kClassicHeuristics)
    list += fmt::format(", {}", row.name);
  list += fmt::format(", {}, {}, {}, {}, {}FILE", ClassicSelection::kWalkingName, kSlideBoundName,
                      BeamSolver::kFormulaName, BeamSolver::kBuiltInName, kModelPrefix);
  for (const pdb::Preset preset : pdb::kPresets)
    list += fmt::format(", pdb:{}", pdb::preset_name(preset));
  return list + ", pdb:1,2,3/4,5,6 or pdb:@FILE";
}

void check_heuristic_name(const std::string& name, Metric metric) {
  if (name == kSlideBoundName) {
    if (metric == Metric::mtm) return;
    throw Error(Fault::input, fmt::format("the heuristic {} needs --metric mtm", name));
  }
  if (name == "auto" || ClassicSelection{}.add(name) || names_evaluator(name)) return;
  if (names_tables(name)) {
    const std::string text = name.substr(kTablePrefix.size());
    const bool numbers = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    if (pdb::preset_named(text) || numbers || text.starts_with('@')) return;
  }
  throw Error(Fault::input,
              fmt::format("'{}' is not a heuristic; use {}", name, heuristic_choices()));
}

std::optional<InstancePdbName> InstancePdbName::parse(const std::string& name,
                                                      const tiles::Relabelling& labels) {
  const bool reversed = is_reversed(name);
  if (!reversed && !name.starts_with("fitted ")) return std::nullopt;
  std::istringstream words(name);
  std::string word;
  int bound = 0;
  tiles::Puzzle puzzle = labels.puzzle();
  words >> word >> bound;
  if (reversed) words >> puzzle.blank_home;
  if (!words || puzzle.blank_home < 0 || puzzle.blank_home >= puzzle.size.cells()) {
    throw Error(Fault::input, fmt::format("'{}' does not name tables for this board", name));
  }
  InstancePdbName parsed{bound, {.puzzle = puzzle, .partitions = {}, .reflected = false}, reversed};
  const tiles::Relabelling own = reversed ? numbered_by_cell(puzzle) : labels;
  while (words >> word) parsed.catalogue.partitions.push_back(pdb::parse_partition(word, own));
  return parsed;
}

std::string InstancePdbName::format(const tiles::Relabelling& labels) const {
  std::string name = reversed ? fmt::format("reversed {} {}", bound, catalogue.puzzle.blank_home)
                              : fmt::format("fitted {}", bound);
  const tiles::Relabelling own = reversed ? numbered_by_cell(catalogue.puzzle) : labels;
  for (const pdb::Partition& partition : catalogue.partitions) {
    name += ' ' + pdb::format_partition(partition, own);
  }
  return name;
}

HeuristicChoice::HeuristicChoice(std::span<const std::string> given,
                                 const tiles::Relabelling& labels)
    : names(given.begin(), given.end()) {
  for (const std::string& name : names) {
    if (name == kSlideBoundName) {
      mtm_bound = true;
    } else if (names_evaluator(name)) {
      evaluators.push_back(name);
      classics.evaluators = true;
    } else if (names_tables(name)) {
      pdbs.push_back(parse_pdb_choice(std::string_view(name).substr(kTablePrefix.size()), labels));
    } else if (!classics.add(name)) {
      instance_pdbs = InstancePdbName::parse(name, labels);
    }
  }
}

HeuristicChoice::HeuristicChoice(pdb::Preset preset)
    : names{fmt::format("{}{}", kTablePrefix, pdb::preset_name(preset))}, pdbs{preset} {}

std::optional<pdb::Preset> HeuristicChoice::sole_preset() const {
  const bool alone = pdbs.size() == 1 && names.size() == (instance_pdbs ? 2U : 1U);
  const pdb::Preset* const preset = alone ? std::get_if<pdb::Preset>(&pdbs.front()) : nullptr;
  return preset != nullptr ? std::optional(*preset) : std::nullopt;
}

}  // namespace loyd::solver
