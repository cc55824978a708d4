#include "loyd/tools/solver/tile_estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "loyd/heuristics/discovery/tailor.hpp"
#include "loyd/pdb/builder.hpp"
#include "loyd/tools/solver/fitted_name.hpp"
#include "loyd/tools/solver/heuristic_name.hpp"
#include "loyd/tools/solver/slide_mix.hpp"

namespace loyd {

int TileEstimate::of(const Puzzle& puzzle, const Homes& homes) const {
  const auto value = [&](const auto& domain, const auto& heuristic) -> int {
    return heuristic.estimate(heuristic.evaluate(domain.state(homes)));
  };
  if (puzzle.metric == Metric::mtm) {
    const SlideDomain domain(puzzle);
    return value(domain, SlideMix(domain, *this));
  }
  const int plain = with_capacity(
      puzzle.size, [&](auto capacity) { return value(TileDomain<capacity>(puzzle), classic); });
  const auto look_up = [&]<class Tables>(const Tables& heuristic) {
    return value(TileDomain<Tables::kLanes>(puzzle), heuristic);
  };
  return tables ? std::max(plain, std::visit(look_up, tables->heuristic())) : plain;
}

Estimates::Estimates(Shelf& shelf) : shelf_(shelf), slides_(shelf) {}

TileEstimate Estimates::named(std::span<const std::string> names, const Relabelling& labels,
                              const Control& control, Metric metric, const PdbSpec* saved) {
  Classics classics;
  bool slide_bound = false;
  std::vector<std::string> tables;
  std::vector<BeamSolver> evaluators;
  const std::string* fitting = nullptr;
  for (const std::string& name : names) {
    if (name == kSlideBoundName) {
      slide_bound = true;
    } else if (names_evaluator(name)) {
      evaluators.push_back(evaluator(name, labels.puzzle()));
      classics.evaluators = true;
    } else if (FittedName::parse(name, labels)) {
      fitting = &name;
    } else if (!classics.add(name)) {
      tables.push_back(name);
    }
  }
  std::optional<WalkingDistance> walks;
  if (classics.walking) walks = walking(labels.puzzle(), control.limits);
  TileEstimate estimate{{labels.puzzle(), classics, std::move(walks), std::move(evaluators)}};
  estimate.slide_bound = slide_bound;
  if (!tables.empty()) estimate.pdbs = spec_of(tables, labels, metric, saved);
  const PdbSpec& pdbs = estimate.pdbs;
  if (!pdbs.partitions.empty()) {
    estimate.tables =
        shelf_.search({labels.puzzle(), pdbs.partitions}, pdbs.automaton_depth, control);
    if (fitting != nullptr) estimate.tables = fitted(*fitting, *estimate.tables, labels, control);
  }
  if (!pdbs.mtm_patterns.empty()) {
    estimate.slides =
        slides_.search(pdbs.mtm_patterns, pdbs.mtm_automaton_depth,
                       {labels.puzzle().size, labels.puzzle().blank_home, metric}, control);
  }
  return estimate;
}

PdbSpec Estimates::spec_of(std::span<const std::string> names, const Relabelling& labels,
                           Metric metric, const PdbSpec* saved) {
  if (saved != nullptr &&
      std::ranges::any_of(names, [](const auto& name) { return table_preset(name).has_value(); })) {
    return *saved == PdbSpec{} ? version1_pdb_spec(names, labels, metric) : *saved;
  }
  const auto key = fmt::format("{} {} {}", labels.goal().to_string(), metric_name(metric),
                               fmt::join(names, " "));
  PdbSpec spec = *specs_.get(
      key, [&] { return std::make_shared<const PdbSpec>(pdb_spec(names, labels, metric)); });
  // A catalogue file that the user has edited since then is not overruled.
  return saved != nullptr && saved->partitions == spec.partitions ? *saved : spec;
}

std::shared_ptr<const TableSearch> Estimates::fitted(const std::string& name,
                                                     const TableSearch& stock,
                                                     const Relabelling& labels, Control control) {
  const Catalogue catalogue = FittedName::parse(name, labels).value_or(FittedName{}).catalogue;
  TableMap tables = stock.tables();
  std::uint64_t bytes = 0;
  for (const Pattern& pattern : catalogue.tables()) {
    if (!tables.contains(pattern)) bytes += build_cost(pattern.size, pattern.count()).table_bytes;
  }
  require_memory(bytes, shelf_.room_beside({}));
  {
    const std::scoped_lock lock(mutex_);
    tables.merge(TableMap(last_fitted_));
  }
  control.on_progress = {};
  tables.merge(build_missing(catalogue, tables, control));
  auto search = std::make_shared<const TableSearch>(
      catalogue, [&](const Pattern& pattern) { return tables.at(pattern); }, stock.automaton());
  const std::scoped_lock lock(mutex_);
  last_fitted_ = search->tables();
  return search;
}

BeamSolver Estimates::evaluator(const std::string& name, const Puzzle& puzzle) {
  const std::scoped_lock lock(mutex_);
  const auto known = evaluators_.find({name, puzzle});
  if (known != evaluators_.end()) return known->second;
  const auto make = [&] {
    if (name == BeamSolver::kFormulaName) return BeamSolver::formula(puzzle);
    if (name == BeamSolver::kBuiltInName) return BeamSolver::built_in(puzzle);
    return BeamSolver::from_file(puzzle, name.substr(kModelPrefix.size()));
  };
  return evaluators_.emplace(std::pair(name, puzzle), make()).first->second;
}

std::size_t Estimates::room() {
  std::size_t room = shelf_.room_beside({});
  const std::scoped_lock lock(mutex_);
  for (const auto& [puzzle, tables] : walking_) room -= std::min(room, tables.bytes());
  return room;
}

double Estimates::build_seconds() {
  const std::scoped_lock lock(mutex_);
  return shelf_.store().build_seconds() + walking_seconds_;
}

WalkingDistance Estimates::walking(const Puzzle& puzzle, Limits limits) {
  limits.memory = room();
  limits.nodes = Limits{}.nodes;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point start = Clock::now();
  const auto [place, built] = walking_.try_emplace(puzzle, puzzle, limits);
  if (built) walking_seconds_ += seconds_since(start);
  return place->second;
}

}  // namespace loyd
