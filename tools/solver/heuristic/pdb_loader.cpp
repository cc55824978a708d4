#include "tools/solver/heuristic/pdb_loader.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/parallel/chunks.hpp"
#include "engine/base/serialization.hpp"
#include "pdb/table_file.hpp"

namespace loyd {
namespace {

TableRecipe<Automaton> stm_automaton(const Puzzle& puzzle, const PdbSpec& spec) {
  constexpr double kSecondsPerPath = 120e-9;
  return table_recipe(AutomatonSpec{puzzle.size, spec.automaton_depth},
                      kSecondsPerPath * automaton_paths({puzzle, spec.partitions}));
}

TableRecipe<Automaton> mtm_automaton(const Puzzle& puzzle, const PdbSpec& spec) {
  constexpr double kSecondsPerPath = 60e-9;
  return table_recipe(AutomatonSpec{puzzle.size, spec.mtm_automaton_depth, Metric::mtm},
                      kSecondsPerPath * kMtmAutomatonPaths);
}

/// The automaton comes first and then the largest table, which keeps the peak of memory lowest.
std::vector<AnyRecipe> pdb_recipes(const Puzzle& puzzle, const PdbSpec& spec) {
  std::vector<AnyRecipe> recipes;
  const auto add = [&](const TableRecipe<Automaton>& automaton, const auto& patterns) {
    recipes.push_back(automaton.erased());
    for (const auto& pattern : patterns) recipes.push_back(table_recipe(pattern).erased());
  };
  if (!spec.partitions.empty()) {
    add(stm_automaton(puzzle, spec), Catalogue{puzzle, spec.partitions}.tables());
  }
  if (!spec.mtm_patterns.empty()) add(mtm_automaton(puzzle, spec), spec.mtm_patterns);
  return recipes;
}

}  // namespace

TablePlan plan_pdbs(const TableCache& cache, const Puzzle& puzzle, const PdbSpec& spec) {
  return cache.plan(pdb_recipes(puzzle, spec));
}

TablePlan plan_pdb_files(const TableCache& cache, const Catalogue& catalogue) {
  std::vector<AnyRecipe> recipes = pdb_recipes(catalogue.puzzle, pdb_spec(catalogue));
  std::ranges::rotate(recipes, recipes.begin() + 1);
  return cache.plan(std::move(recipes));
}

LoadedPdbs load_pdbs(TableCache& cache, const Puzzle& puzzle, const PdbSpec& spec,
                     const Control& control) {
  const Bytes key = to_bytes(puzzle.size.width, puzzle.size.height, puzzle.blank_home, spec);
  return *cache.memoize("PDBs " + std::string(key.begin(), key.end()), [&] {
    const Catalogue catalogue{{puzzle.size, puzzle.blank_home}, spec.partitions};
    std::ignore =
        catalogue.additive_sums();  // Refuses too large a catalogue before anything is built.
    const std::vector<AnyTable> borrowed = cache.load(plan_pdbs(cache, puzzle, spec), control);
    const auto get = [&](const auto& pattern) { return cache.get(table_recipe(pattern), control); };
    LoadedPdbs loaded;
    if (!spec.partitions.empty()) {
      loaded.stm = std::make_shared<const PdbSearch>(
          catalogue, get, cache.get(stm_automaton(puzzle, spec), control));
    }
    if (!spec.mtm_patterns.empty()) {
      MtmPdbList tables(spec.mtm_patterns.size());
      std::ranges::transform(spec.mtm_patterns, tables.begin(), get);
      loaded.mtm = std::make_shared<const MtmPdbSearch>(
          Puzzle{puzzle.size, puzzle.blank_home, Metric::mtm}, std::move(tables),
          cache.get(mtm_automaton(puzzle, spec), control));
    }
    return loaded;
  });
}

std::shared_ptr<const PdbSearch> load_instance_pdbs(TableCache& cache, const Catalogue& catalogue,
                                                    const PdbSearch& base, Control control) {
  const auto in_memory = [](const Pattern& pattern) {
    TableRecipe<PatternDatabase> recipe = table_recipe(pattern);
    recipe.read = {};
    recipe.name.insert(0, "instance ");
    return recipe;
  };
  PdbMap tables = base.tables();
  std::vector<Pattern> missing;
  std::vector<AnyRecipe> recipes;
  for (const Pattern& pattern : catalogue.tables()) {
    if (!tables.try_emplace(pattern).second) continue;
    missing.push_back(pattern);
    recipes.push_back(in_memory(pattern).erased());
  }
  const TablePlan plan = cache.plan(std::move(recipes));
  require_memory(plan.table_bytes, plan.room);
  control.on_progress = {};
  for_each_index(control, missing.size(), [&](std::size_t i) {
    tables.at(missing[i]) = cache.borrow(in_memory(missing[i]), control);
  });
  return std::make_shared<const PdbSearch>(
      catalogue, [&](const Pattern& pattern) { return tables.at(pattern); }, base.automaton());
}

Reservation reserve_instance_pdbs(TableCache& cache, std::size_t wanted, const PdbSearch& current,
                                  const PdbSearch& base) {
  // A resumed search has instance PDBs already, and must get the same share as an unbroken one.
  std::size_t room = cache.memory().available();
  const PdbMap shared = base.tables();
  for (const auto& [pattern, table] : current.tables()) {
    if (!shared.contains(pattern)) room += table->bytes().size();
  }
  return cache.memory().reserve(std::min(wanted, room / 2));
}

std::shared_ptr<const Automaton> load_tie_preserving_automaton(TableCache& cache,
                                                               const Puzzle& puzzle,
                                                               const Control& control) {
  constexpr double kPaths = 1e6;
  const int depth = Automaton::depth_for(puzzle.size, kPaths, puzzle.metric);
  return cache.get(table_recipe(AutomatonSpec{puzzle.size, depth, puzzle.metric, Ties::kept}),
                   control);
}

}  // namespace loyd
