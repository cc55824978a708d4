#include "tools/solver/partial/partial_tables.hpp"

#include <fmt/core.h>

#include <utility>

#include "heuristics/partial/partial_search.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

std::string name_of_puzzle(const partial::Puzzle& puzzle) {
  return fmt::format("partial {:x}", puzzle.digest());
}

}  // namespace

std::optional<std::uint64_t> partial_table_size(const SolveOptions& options) {
  if (options.heuristic.size() > 1) {
    throw Error(Fault::input, "a partial goal or a locked tile allows only one --heuristic");
  }
  if (!names_heuristic(options)) return std::nullopt;
  const std::string& name = options.heuristic.front();
  if (name == tableless_name(options.metric)) return 0;
  if (const auto size = size_of_preset(name); size > 0) return size;
  throw Error(Fault::input,
              fmt::format("with a partial goal or a locked tile, the heuristic cannot be "
                          "'{:.100}'; use auto, {}, pdb:small, pdb:standard or pdb:large",
                          name, tableless_name(options.metric)));
}

std::shared_ptr<PartialTables> PartialTables::of(SolverContext& context,
                                                 const partial::Puzzle& puzzle) {
  const auto kept = context.tables.memoize(
      name_of_puzzle(puzzle), [&] { return std::make_shared<PartialTables>(context, puzzle); },
      [](const auto& tables) {
        return pdb::Footprint{2 * heuristic_of(tables->load(0, {})).bytes()};
      });
  return {kept, kept->get()};
}

PartialTables::PartialTables(SolverContext& context, const partial::Puzzle& puzzle)
    : DerivedTables(context, name_of_puzzle(puzzle), std::make_shared<partial::Heuristic>(puzzle)),
      puzzle_(puzzle) {}

double PartialTables::seconds_per_node(const Loaded& loaded) {
  return tuning::kPartialSecondsPerNode +
         (tuning::kPartialSecondsPerView * static_cast<double>(heuristic_of(loaded).views()));
}

std::string PartialTables::name_of(std::uint64_t size) const {
  return size == 0 ? std::string(tableless_name(puzzle_.metric)) : DerivedTables::name_of(size);
}

std::shared_ptr<const partial::Plan> PartialTables::plan(std::uint64_t size) const {
  return context_.tables.memoize(key("plan", size),
                                 [&] { return partial::choose_patterns(puzzle_, size); });
}

std::vector<pdb::AnyRecipe> PartialTables::table_recipes(std::uint64_t size,
                                                         const Control& /*control*/) const {
  std::vector<pdb::AnyRecipe> recipes;
  for (const auto chosen = plan(size); const partial::Puzzle& pattern : chosen->patterns) {
    recipes.push_back(partial::Table::recipe(pattern).erased());
  }
  return recipes;
}

double PartialTables::seconds_to_build(std::uint64_t size) const {
  return context_.tables.plan(table_recipes(size, {})).build_seconds;
}

DerivedTables::SizedHeuristic PartialTables::make_heuristic(
    std::uint64_t size, const std::vector<pdb::AnyTable>& tables,
    const Control& /*control*/) const {
  const auto made = std::make_shared<const partial::Heuristic>(puzzle_, *plan(size),
                                                               cast_tables<partial::Table>(tables));
  return {made, made->bytes()};
}

/// The search itself keeps ties whenever it collects solutions.
SearchFactory PartialTables::search_factory(const Loaded& loaded, const SolveOptions& /*options*/,
                                            bool /*keeps_ties*/, const Control& /*control*/) {
  const partial::Heuristic& heuristic = heuristic_of(loaded);
  return {.make =
              [loaded](const partial::State& start, const ida::SearchOptions& search,
                       const Control& control) {
                return partial::make_search(heuristic_of(loaded), start, search, control);
              },
          .digest = heuristic.digest(),
          .techniques = {.move_pruning = MovePruning::inverse, .ordering = true},
          .seconds_per_node = seconds_per_node(loaded),
          .growth = std::nullopt,
          .huge_pages = &heuristic.huge_pages()};
}

}  // namespace loyd::solver
