#include "tools/solver/heuristic/tile_heuristic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tools/solver/heuristic/mtm_combined_heuristic.hpp"

namespace loyd::solver {
namespace {

std::string cache_name(std::string_view kind, const tiles::Puzzle& puzzle) {
  return fmt::format("{} {} {}", kind, puzzle.size.to_string(), puzzle.blank_home);
}

tiles::WalkingDistance load_walking_distance(pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                                             Control control) {
  control.limits.memory = cache.memory().available();
  control.limits.nodes = Limits{}.nodes;
  const pdb::TableRecipe<tiles::WalkingDistance> recipe{
      .name = cache_name(ClassicSelection::kWalkingName, puzzle),
      .cost = {},
      .build = [&](const Control& within) { return tiles::WalkingDistance(puzzle, within.limits); },
      .bytes = &tiles::WalkingDistance::bytes};
  return *cache.get(recipe, control);
}

PdbSpec spec_to_load(pdb::TableCache& cache, const HeuristicChoice& choice,
                     const tiles::Relabelling& labels, Metric metric, const PdbSpec* saved) {
  const auto is_preset = [](const PdbChoice& pdb) {
    return std::holds_alternative<pdb::Preset>(pdb);
  };
  if (saved != nullptr && std::ranges::any_of(choice.pdbs, is_preset)) {
    return *saved == PdbSpec{} ? version1_pdb_spec(choice.pdbs, labels, metric) : *saved;
  }
  // A catalogue file is read only once, since it may be a pipe.
  std::vector<std::string> names = choice.names;
  std::erase_if(names, std::not_fn(names_tables));
  const std::string name = fmt::format("spec {} {} {}", labels.goal().to_string(),
                                       metric_name(metric), fmt::join(names, " "));
  PdbSpec spec = *cache.memoize(name, [&] { return pdb_spec(choice.pdbs, labels, metric); });
  // A catalogue file that the user has edited since then is not overruled.
  return saved != nullptr && saved->partitions == spec.partitions ? *saved : spec;
}

}  // namespace

int TileHeuristic::of(const tiles::Puzzle& puzzle, const tiles::TileAtCell& homes) const {
  const auto value = [&](const auto& domain, const auto& heuristic) -> int {
    return heuristic.estimate(heuristic.evaluate(domain.state(homes)));
  };
  if (puzzle.metric == Metric::mtm) {
    const tiles::MtmDomain domain(puzzle);
    return value(domain, MtmCombinedHeuristic(domain, *this));
  }
  const int plain = tiles::with_capacity(puzzle.size, [&](auto capacity) {
    return value(tiles::TileDomain<capacity>(puzzle), classic);
  });
  const auto look_up = [&]<class Tables>(const Tables& heuristic) {
    return value(tiles::TileDomain<Tables::kLanes>(puzzle), heuristic);
  };
  return tables ? std::max(plain, std::visit(look_up, tables->heuristic())) : plain;
}

TileHeuristic load_heuristic(pdb::TableCache& cache, const HeuristicChoice& choice,
                             const tiles::Relabelling& labels, Metric metric,
                             const Control& control, const PdbSpec* saved) {
  const tiles::Puzzle& puzzle = labels.puzzle();
  std::vector<BeamSolver> evaluators;
  evaluators.reserve(choice.evaluators.size());
  for (const std::string& name : choice.evaluators) {
    evaluators.push_back(load_evaluator(cache, name, puzzle));
  }
  std::optional<tiles::WalkingDistance> walking;
  if (choice.classics.walking) walking = load_walking_distance(cache, puzzle, control);
  TileHeuristic estimate{
      .classic = {puzzle, choice.classics, std::move(walking), std::move(evaluators)},
      .slide_bound = choice.slide_bound};
  if (choice.pdbs.empty()) return estimate;

  estimate.pdbs = spec_to_load(cache, choice, labels, metric, saved);
  const LoadedPdbs loaded = load_pdbs(cache, puzzle, estimate.pdbs, control);
  estimate.tables = estimate.base_tables = loaded.stm;
  estimate.slides = loaded.mtm;
  if (choice.instance_pdbs && loaded.stm) {
    estimate.tables =
        load_instance_pdbs(cache, choice.instance_pdbs->catalogue, *loaded.stm, control);
  }
  return estimate;
}

BeamSolver load_evaluator(pdb::TableCache& cache, const std::string& name,
                          const tiles::Puzzle& puzzle) {
  return *cache.memoize(cache_name(name, puzzle), [&] {
    if (name == BeamSolver::kFormulaName) return BeamSolver::formula(puzzle);
    if (name == BeamSolver::kBuiltInName) return BeamSolver::built_in(puzzle);
    return BeamSolver::from_file(puzzle, name.substr(kModelPrefix.size()));
  });
}

}  // namespace loyd::solver
