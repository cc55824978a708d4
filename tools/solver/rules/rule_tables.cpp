#include "tools/solver/rules/rule_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "heuristics/rules/algorithm_choice.hpp"
#include "heuristics/rules/rule_search.hpp"
#include "heuristics/rules/rule_selection.hpp"
#include "pdb/cache/plan_file.hpp"
#include "tools/solver/tuning.hpp"
#include "tools/solver/twisty/twisty_tables.hpp"

namespace loyd::solver {
namespace {

using RuleRecipes = std::vector<pdb::TableRecipe<rules::RuleTable>>;

/// The first recipe of each name.
std::vector<pdb::AnyRecipe> distinct_recipes(const RuleRecipes& recipes) {
  std::vector<pdb::AnyRecipe> distinct;
  for (const auto& recipe : recipes) {
    if (std::ranges::count(distinct, recipe.name, &pdb::AnyRecipe::name) > 0) continue;
    distinct.push_back(recipe.erased());
  }
  return distinct;
}

/// `recipes` are those of the plan, and `tables` are those of the distinct recipes.
rules::RuleHeuristic assemble(const rules::Plan& plan, const RuleRecipes& recipes,
                              const std::vector<pdb::AnyTable>& tables) {
  std::map<std::string, std::size_t> index_of;
  std::vector<std::shared_ptr<const rules::RuleTable>> for_each_abstraction;
  for (const auto& recipe : recipes) {
    const std::size_t index = index_of.try_emplace(recipe.name, index_of.size()).first->second;
    for_each_abstraction.push_back(std::static_pointer_cast<const rules::RuleTable>(tables[index]));
  }
  return {plan, for_each_abstraction};
}

/// Leaves out each sum that reads only the tables of earlier sums.
rules::Plan without_reflections(const rules::Plan& plan, const RuleRecipes& recipes) {
  rules::Plan kept;
  std::set<std::string> read;
  for (auto recipe = recipes.begin(); const rules::Sum& sum : plan) {
    const std::size_t known = read.size();
    for (std::size_t i = 0; i < sum.size(); ++i) read.insert(recipe++->name);
    if (read.size() > known) kept.push_back(sum);
  }
  return kept;
}

}  // namespace

bool shares_tables(const rules::RuleHeuristic& heuristic) {
  std::set<const rules::RuleTable*> read;
  return std::ranges::any_of(heuristic.sums(), [&](const auto& sum) {
    const std::size_t known = read.size();
    for (const auto& lookup : sum) read.insert(lookup.table.get());
    return read.size() == known;
  });
}

std::shared_ptr<RuleTables> RuleTables::of(SolverContext& context,
                                           const std::shared_ptr<const rules::RuleSpace>& space,
                                           const rules::State& goal,
                                           const RuleHeuristicChoice& choice) {
  const Bytes identity =
      to_bytes(space->digest, goal, choice.named_plan, choice.name, choice.reflections);
  const std::string name = fmt::format("rules {:x}", hash_bytes(std::span(identity)));
  const auto kept = context.tables.memoize(
      name, [&] { return std::make_shared<RuleTables>(context, name, space, goal, choice); },
      [&](const auto& /*tables*/) {
        return pdb::Footprint{sizeof(RuleTables) + (8 * identity.size())};
      });
  return {kept, kept->get()};
}

RuleTables::RuleTables(SolverContext& context, std::string name,
                       std::shared_ptr<const rules::RuleSpace> space, rules::State goal,
                       RuleHeuristicChoice choice)
    : DerivedTables(context, std::move(name), std::make_shared<rules::RuleHeuristic>()),
      space_(std::move(space)),
      goal_(std::move(goal)),
      invariant_(rules::invariant_of(space_->components, goal_)),
      choice_(std::move(choice)),
      states_(space_->count_states(invariant_)),
      seconds_per_entry_(rules::seconds_per_entry(*space_)) {
  for (const rules::Sum& sum : choice_.named_plan) {
    for (const rules::Abstraction& abstraction : sum) {
      const double states = rules::AbstractStates(*space_, invariant_, abstraction).count();
      if (states <= rules::kMaxTableEntries) continue;
      throw Error(
          Fault::input,
          fmt::format("the heuristic {:.100} needs a table of {:.3g} entries, and the most is "
                      "{:.3g}; name smaller patterns",
                      choice_.name, states, rules::kMaxTableEntries));
    }
  }
}

bool RuleTables::is_small() const { return states_ <= tuning::kMaxStatesOfSmallRuleSet; }

pdb::TableRecipe<rules::Plan> RuleTables::recipe_of_plan(std::uint64_t size) const {
  return pdb::plan_file_recipe<rules::Plan>(
      "rules", rules::kRulePlanFormat, to_bytes(space_->digest, goal_, size),
      [space = space_, goal = goal_, size](const Control& control) {
        return rules::select_abstractions(*space, goal, static_cast<double>(size), control);
      });
}

std::shared_ptr<const rules::Plan> RuleTables::plan(std::uint64_t size,
                                                    const Control& control) const {
  if (size == 0) return std::make_shared<rules::Plan>();
  auto chosen = size == RuleHeuristicChoice::kNamedSize
                    ? std::make_shared<const rules::Plan>(choice_.named_plan)
                    : context_.tables.get(recipe_of_plan(size), control);
  if (choice_.reflections) return chosen;
  return std::make_shared<rules::Plan>(
      without_reflections(*chosen, rules::recipes_of(*space_, invariant_, *chosen)));
}

bool RuleTables::is_plan_stored(std::uint64_t size) const {
  return size == RuleHeuristicChoice::kNamedSize ||
         context_.tables.plan({recipe_of_plan(size).erased()}).build_seconds == 0;
}

std::vector<pdb::AnyRecipe> RuleTables::table_recipes(std::uint64_t size,
                                                      const Control& control) const {
  return distinct_recipes(rules::recipes_of(*space_, invariant_, *plan(size, control)));
}

DerivedTables::SizedHeuristic RuleTables::make_heuristic(std::uint64_t size,
                                                         const std::vector<pdb::AnyTable>& tables,
                                                         const Control& control) const {
  const auto chosen = plan(size, control);
  const auto heuristic = std::make_shared<const rules::RuleHeuristic>(
      assemble(*chosen, rules::recipes_of(*space_, invariant_, *chosen), tables));
  return {heuristic, heuristic->bytes()};
}

rules::RuleHeuristic RuleTables::toward(const rules::State& start, std::uint64_t size,
                                        const Control& control) const {
  if (size == 0) return {};
  const auto chosen = plan(size, control);
  RuleRecipes recipes = rules::recipes_of(space_->toward(start), invariant_, *chosen);
  for (auto& recipe : recipes) recipe.read = {};
  pdb::TableCache& cache = context_.tables;
  return assemble(*chosen, recipes, cache.load(cache.plan(distinct_recipes(recipes)), control));
}

std::shared_ptr<const rules::RuleAutomaton> RuleTables::automaton(bool keeps_ties,
                                                                  const Control& control) {
  const auto make = [this, keeps_ties](const Control& /*own*/) {
    return rules::RuleAutomaton(*space_, invariant_, keeps_ties);
  };
  return derive(keeps_ties ? "ties" : "automaton", control, make,
                std::mem_fn(&rules::RuleAutomaton::bytes));
}

std::shared_ptr<const rules::GroupCheck> RuleTables::group_check(const Control& control) {
  const auto make = [this](const Control& own) {
    return rules::GroupCheck(*space_, invariant_, own.limits);
  };
  return derive("groups", control, make, std::mem_fn(&rules::GroupCheck::bytes));
}

bool RuleTables::needs_best_first(const Control& control) {
  const auto make = [this](const Control& own) {
    return rules::needs_best_first(*space_, goal_, *automaton(/*keeps_ties=*/false, own),
                                   own.limits);
  };
  return is_small() || *derive("algorithm", control, make, [](bool) { return sizeof(bool); });
}

bool RuleTables::twisty_tables_estimate_as_well(const twisty::Puzzle& puzzle,
                                                const Control& control) {
  const std::uint64_t size = tuning::kDerivedTableSizes.front();
  const auto twisty_heuristic = TwistyTables::of(context_, puzzle)->heuristic(size, control);
  const Loaded loaded = load(size, control);
  const std::vector<rules::State> sample = rules::sample_states(*space_, goal_, control.limits);
  double lead = 0;
  for (const rules::State& state : sample) {
    const twisty::State stickers = puzzle.state_of({state.begin(), state.end()}).value();
    const int estimate = twisty_heuristic->estimate(twisty_heuristic->evaluate(stickers).value());
    // The search for twisty puzzles finds no long solutions.
    if (estimate > twisty::kMaxSolutionLength / 3) return false;
    lead += estimate - static_cast<double>(heuristic_of(loaded).evaluate(
                           space_->layout.pack<rules::kMaxWords>(state)));
  }
  return lead / static_cast<double>(sample.size()) >= -tuning::kTwistyEstimateTolerance;
}

std::shared_ptr<const twisty::Puzzle> RuleTables::faster_as_twisty(const Control& control) {
  if (is_small() || !choice_.named_plan.empty()) return nullptr;
  const auto make = [this](const Control& own) {
    std::optional<twisty::Puzzle> puzzle = rules::as_twisty_puzzle(*space_);
    if (puzzle && !twisty_tables_estimate_as_well(*puzzle, own)) puzzle.reset();
    return puzzle;
  };
  const auto found =
      derive("twisty", control, make, [this](const auto&) { return space_->bytes(); });
  if (!found->has_value()) return nullptr;
  return {found, &found->value()};
}

std::string RuleTables::name_of(std::uint64_t size) const {
  return size == RuleHeuristicChoice::kNamedSize ? choice_.name : DerivedTables::name_of(size);
}

double RuleTables::seconds_to_build(std::uint64_t size) const {
  const double entries =
      static_cast<double>(size) / static_cast<double>(rules::entry_bytes_for(*space_));
  if (states_ <= entries) return states_ * seconds_per_entry_;
  return tuning::kSecondsToSelectAbstractions + (entries * seconds_per_entry_);
}

bool RuleTables::is_exact(const Loaded& loaded) const {
  const auto& sums = heuristic_of(loaded).sums();
  return !sums.empty() && sums.front().size() == 1 &&
         static_cast<double>(sums.front().front().table->index().size()) == states_;
}

SearchFactory RuleTables::search_factory(const Loaded& loaded, const SolveOptions& options,
                                         bool keeps_ties, const Control& control) {
  const MovePruning pruning = options.move_pruning == MovePruning::automatic
                                  ? MovePruning::automaton
                                  : options.move_pruning;
  const auto pruner =
      pruning == MovePruning::automaton
          ? automaton(keeps_ties, control)
          : std::make_shared<const rules::RuleAutomaton>(space_->rule_set.rules.size());
  // A cycle of free moves would never reach the bound, so it is pruned whatever the options say.
  std::size_t cycle_length = pruning == MovePruning::inverse ? 2 : 0;
  if (pruning == MovePruning::automaton || space_->least_cost == 0) cycle_length = SIZE_MAX;
  const auto make = [space = space_, loaded, pruner, cycle_length](
                        const std::vector<std::uint16_t>& start, const ida::SearchOptions& search,
                        const Control& own) {
    return rules::make_rule_search(*space, heuristic_of(loaded), {*pruner, cycle_length},
                                   {start.begin(), start.end()}, search, own);
  };
  const rules::RuleHeuristic& heuristic = heuristic_of(loaded);
  return {.make = make,
          .digest = heuristic.digest() ^ pruner->digest(),
          .techniques = {.move_pruning = pruning,
                         .automaton_depth = static_cast<int>(pruner->length()),
                         .reflections = shares_tables(heuristic),
                         .ordering = options.ordering},
          .seconds_per_node =
              tuning::kRuleSecondsPerNode +
              (tuning::kRuleSecondsPerLookup * static_cast<double>(heuristic.lookups())),
          .growth = std::nullopt,
          .huge_pages = &heuristic.huge_pages()};
}

}  // namespace loyd::solver
