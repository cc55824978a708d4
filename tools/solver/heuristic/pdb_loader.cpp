#include "tools/solver/heuristic/pdb_loader.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/parallel/chunks.hpp"
#include "engine/base/serialization.hpp"
#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"
#include "pdb/stm/shape_graph.hpp"
#include "pdb/table_file.hpp"

namespace loyd::solver {
namespace {

/// How many move sequences a multi-tile automaton examines. More would save under 2% of the nodes.
constexpr double kMtmAutomatonPaths = 3e5;

/// How many move sequences the catalogue's automaton examines. Larger PDBs serve longer searches
/// and so get a deeper automaton, which still takes less time to build than they do.
double automaton_paths(const pdb::Catalogue& catalogue) {
  const std::uint64_t table_bytes = catalogue.table_bytes();
  if (table_bytes < 1'000'000) return 3e4;
  if (table_bytes < 20'000'000) return 3e5;
  return catalogue.puzzle.size.cells() <= 16 ? 2e6 : 1e7;
}

pdb::TableRecipe<tiles::Automaton> stm_automaton(const tiles::Puzzle& puzzle, const PdbSpec& spec) {
  constexpr double kSecondsPerPath = 120e-9;
  return pdb::table_recipe(pdb::AutomatonSpec{puzzle.size, spec.automaton_depth},
                           kSecondsPerPath * automaton_paths(spec.catalogue(puzzle)));
}

pdb::TableRecipe<tiles::Automaton> mtm_automaton(const tiles::Puzzle& puzzle, const PdbSpec& spec) {
  constexpr double kSecondsPerPath = 60e-9;
  return pdb::table_recipe(pdb::AutomatonSpec{puzzle.size, spec.mtm_automaton_depth, Metric::mtm},
                           kSecondsPerPath * kMtmAutomatonPaths);
}

/// The automaton comes first and then the largest table, which keeps the peak of memory lowest.
std::vector<pdb::AnyRecipe> pdb_recipes(const tiles::Puzzle& puzzle, const PdbSpec& spec) {
  std::vector<pdb::AnyRecipe> recipes;
  const auto add = [&](const pdb::TableRecipe<tiles::Automaton>& automaton, const auto& patterns) {
    recipes.push_back(automaton.erased());
    for (const auto& pattern : patterns) recipes.push_back(pdb::table_recipe(pattern).erased());
  };
  if (!spec.partitions.empty()) {
    add(stm_automaton(puzzle, spec), spec.catalogue(puzzle).tables());
  }
  if (!spec.mtm_patterns.empty()) add(mtm_automaton(puzzle, spec), spec.mtm_patterns);
  return recipes;
}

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

PdbSpec pdb_spec(const pdb::Catalogue& catalogue) {
  return {.partitions = catalogue.partitions,
          .automaton_depth =
              tiles::Automaton::depth_for(catalogue.puzzle.size, automaton_paths(catalogue)),
          .mtm_patterns = {},
          .spare = catalogue.spare};
}

PdbSpec pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                 Metric metric) {
  return resolve_pdbs(choices, labels, metric, pdb::preset_catalogue, pdb::mtm_patterns);
}

PdbSpec version1_pdb_spec(std::span<const PdbChoice> choices, const tiles::Relabelling& labels,
                          Metric metric) {
  return resolve_pdbs(choices, labels, metric, pdb::version1_catalogue, pdb::version1_mtm_patterns);
}

pdb::TablePlan plan_pdbs(const pdb::TableCache& cache, const tiles::Puzzle& puzzle,
                         const PdbSpec& spec) {
  return cache.plan(pdb_recipes(puzzle, spec));
}

std::vector<pdb::AnyRecipe> pdb_files(const tiles::Puzzle& puzzle, const PdbSpec& spec) {
  std::vector<pdb::AnyRecipe> recipes = pdb_recipes(puzzle, spec);
  std::ranges::rotate(recipes, recipes.begin() + 1);
  return recipes;
}

LoadedPdbs load_pdbs(pdb::TableCache& cache, const tiles::Puzzle& puzzle, const PdbSpec& spec,
                     const Control& control, bool reflections) {
  const Bytes key =
      to_bytes(puzzle.size.width, puzzle.size.height, puzzle.blank_home, spec, reflections);
  std::vector<pdb::AnyTable> borrowed;
  const auto make = [&] {
    pdb::Catalogue catalogue = spec.catalogue(puzzle);
    catalogue.reflected = reflections;
    // This call refuses too large a catalogue before anything is built.
    std::ignore = catalogue.additive_sums();
    borrowed = cache.load(plan_pdbs(cache, puzzle, spec), control);
    const auto get = [&](const auto& pattern) {
      return cache.get(pdb::table_recipe(pattern), control);
    };
    LoadedPdbs loaded;
    if (!spec.partitions.empty()) {
      loaded.stm = std::make_shared<const StmTables>(
          catalogue, get, cache.get(stm_automaton(puzzle, spec), control));
    }
    if (!spec.mtm_patterns.empty()) {
      pdb::MtmPdbList tables(spec.mtm_patterns.size());
      std::ranges::transform(spec.mtm_patterns, tables.begin(), get);
      loaded.mtm = std::make_shared<const MtmTables>(
          tiles::Puzzle{puzzle.size, puzzle.blank_home, Metric::mtm}, tables,
          cache.get(mtm_automaton(puzzle, spec), control), best_isa(), reflections);
    }
    return loaded;
  };
  const std::shared_ptr<const LoadedPdbs> memo =
      cache.memoize("PDBs " + std::string(key.begin(), key.end()), make, [&](const LoadedPdbs&) {
        constexpr std::size_t kHeuristicBytes = std::size_t{64} << 10;
        return pdb::Footprint{kHeuristicBytes, borrowed};
      });
  // These pointers own the memo, which tells the cache that its tables are in use.
  return {.stm = {memo, memo->stm.get()}, .mtm = {memo, memo->mtm.get()}};
}

std::shared_ptr<const StmTables> load_instance_pdbs(pdb::TableCache& cache,
                                                    const pdb::Catalogue& catalogue,
                                                    const StmTables& base, Control control) {
  const auto in_memory = [](const pdb::Pattern& pattern) {
    pdb::TableRecipe<pdb::PatternDatabase> recipe = pdb::table_recipe(pattern);
    recipe.read = {};
    recipe.name.insert(0, "instance ");
    return recipe;
  };
  pdb::PdbMap tables = base.tables();
  std::vector<pdb::Pattern> missing;
  std::vector<pdb::AnyRecipe> recipes;
  for (const pdb::Pattern& pattern : catalogue.tables()) {
    if (!tables.try_emplace(pattern).second) continue;
    missing.push_back(pattern);
    recipes.push_back(in_memory(pattern).erased());
  }
  const pdb::TablePlan plan = cache.plan(std::move(recipes));
  pdb::require_memory(plan.table_bytes, plan.room);
  cache.make_room(plan.table_bytes);
  control.on_progress = {};
  std::vector<std::shared_ptr<const pdb::ShapeGraph>>
      graphs;  // The builds share them while they are held.
  graphs.reserve(missing.size());
  for (const pdb::Pattern& pattern : missing)
    graphs.push_back(pdb::ShapeGraph::get(pattern.size, pattern.count(), control));
  for_each_index(control, missing.size(), [&](std::size_t i) {
    tables.at(missing[i]) = cache.borrow(in_memory(missing[i]), control);
  });
  return std::make_shared<const StmTables>(
      catalogue, [&](const pdb::Pattern& pattern) { return tables.at(pattern); }, base.automaton());
}

Reservation reserve_instance_pdbs(pdb::TableCache& cache, std::size_t wanted,
                                  const StmTables& current, const StmTables& base) {
  // A resumed search has instance PDBs already, and must get the same share as an unbroken one.
  std::size_t room = cache.room();
  const pdb::PdbMap shared = base.tables();
  for (const auto& [pattern, table] : current.tables()) {
    if (!shared.contains(pattern)) room += table->bytes().size();
  }
  const std::size_t bytes = std::min(wanted, room / 2);
  cache.make_room(bytes);
  return cache.memory().reserve(bytes);
}

}  // namespace loyd::solver
