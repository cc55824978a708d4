#include "tools/solver/twisty/twisty_tables.hpp"

#include <fmt/core.h>

#include <functional>
#include <utility>

#include "heuristics/twisty/twisty_search.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

std::shared_ptr<const twisty::TwistyHeuristic> twisty_heuristic_of(
    const DerivedTables::Loaded& loaded, bool reflections) {
  auto heuristic = std::static_pointer_cast<const twisty::TwistyHeuristic>(loaded.heuristic);
  if (reflections || !heuristic->has_reflections()) return heuristic;
  // The copy also holds the original, which tells the cache that the tables are in use.
  const auto both =
      std::make_shared<const std::pair<twisty::TwistyHeuristic, DerivedTables::Loaded>>(
          heuristic->without_reflections(), loaded);
  return {both, &both->first};
}

std::string name_of_puzzle(const twisty::Puzzle& puzzle) {
  return fmt::format("twisty {:x}", puzzle.digest());
}

constexpr auto kOwnBytes = [](const auto& object) { return pdb::Footprint{object.bytes()}; };

}  // namespace

std::optional<std::uint64_t> twisty_table_size(const SolveOptions& options) {
  if (options.heuristic.size() > 1) {
    throw Error(Fault::input, "a twisty puzzle takes only one --heuristic");
  }
  if (!names_heuristic(options)) return std::nullopt;
  if (const auto size = size_of_preset(options.heuristic[0])) return size;
  throw Error(Fault::input, fmt::format("a twisty puzzle has no heuristic \"{:.100}\"; use auto, "
                                        "pdb:small, pdb:standard, pdb:large or none",
                                        options.heuristic[0]));
}

std::shared_ptr<TwistyTables> TwistyTables::of(SolverContext& context,
                                               const twisty::Puzzle& puzzle) {
  const auto kept = context.tables.memoize(
      name_of_puzzle(puzzle),
      [&] {
        return std::make_shared<TwistyTables>(context,
                                              std::make_shared<twisty::DerivedPuzzle>(puzzle));
      },
      [](const auto& tables) { return pdb::Footprint{tables->derived()->bytes()}; });
  return {kept, kept->get()};
}

TwistyTables::TwistyTables(SolverContext& context,
                           const std::shared_ptr<const twisty::DerivedPuzzle>& derived)
    : DerivedTables(context, name_of_puzzle(derived->puzzle),
                    std::make_shared<twisty::TwistyHeuristic>(derived)),
      derived_(derived) {}

pdb::TableRecipe<twisty::Plan> TwistyTables::recipe_of_plan(std::uint64_t size) const {
  return twisty::plan_recipe(*derived_, size, [derived = derived_, size](const Control& control) {
    return twisty::select_tables(*derived, static_cast<double>(size), control);
  });
}

std::shared_ptr<const twisty::Plan> TwistyTables::plan(std::uint64_t size,
                                                       const Control& control) const {
  if (size == 0) return std::make_shared<twisty::Plan>();
  return context_.tables.get(recipe_of_plan(size), control);
}

bool TwistyTables::is_plan_stored(std::uint64_t size) const {
  return context_.tables.plan({recipe_of_plan(size).erased()}).build_seconds == 0;
}

std::vector<pdb::AnyRecipe> TwistyTables::table_recipes(std::uint64_t size,
                                                        const Control& control) const {
  std::vector<pdb::AnyRecipe> all;
  for (const auto chosen = plan(size, control); const twisty::PlannedTable& table : *chosen) {
    all.push_back(twisty::TwistyTable::recipe(derived_, table.abstraction).erased());
  }
  return all;
}

DerivedTables::SizedHeuristic TwistyTables::make_heuristic(std::uint64_t size,
                                                           const std::vector<pdb::AnyTable>& tables,
                                                           const Control& control) const {
  const auto made = std::make_shared<const twisty::TwistyHeuristic>(
      derived_, *plan(size, control), cast_tables<twisty::TwistyTable>(tables));
  return {made, made->bytes()};
}

std::shared_ptr<const twisty::TwistyHeuristic> TwistyTables::heuristic(std::uint64_t size,
                                                                       const Control& control,
                                                                       bool reflections) {
  return twisty_heuristic_of(load(size, control), reflections);
}

double TwistyTables::seconds_to_build(std::uint64_t size) const {
  return twisty::allowed_build_seconds(static_cast<double>(size), derived_->puzzle.moves().size());
}

bool TwistyTables::is_exact(const Loaded& loaded) const {
  return twisty_heuristic_of(loaded, /*reflections=*/true)->is_exact();
}

SearchFactory TwistyTables::search_factory(const Loaded& loaded, const SolveOptions& options,
                                           bool keeps_ties, const Control& /*control*/) {
  const MovePruning pruning = options.move_pruning;
  const auto estimator = twisty_heuristic_of(loaded, options.reflections);
  const auto pruner = automaton(pruning, keeps_ties);
  return {.make =
              [estimator, pruner](const twisty::State& start, const ida::SearchOptions& search,
                                  const Control& control) {
                return twisty::make_twisty_search(*estimator, *pruner, start, search, control);
              },
          .digest = estimator->digest() ^ pruner->digest(),
          .techniques = {.move_pruning =
                             pruning == MovePruning::automatic ? MovePruning::automaton : pruning,
                         .reflections = estimator->has_reflections(),
                         .ordering = options.ordering},
          .seconds_per_node =
              tuning::kTwistySecondsPerNode *
              (1 + (tuning::kTwistyCostOfView * static_cast<double>(estimator->views()))),
          .growth = pruner->branching_factor(),
          .huge_pages = &estimator->huge_pages()};
}

std::shared_ptr<const twisty::MoveAutomaton> TwistyTables::automaton(MovePruning pruning,
                                                                     bool keeps_ties) const {
  if (pruning == MovePruning::none || pruning == MovePruning::inverse) {
    const auto make = [&] {
      return pruning == MovePruning::none
                 ? twisty::MoveAutomaton::without_pruning(derived_->puzzle)
                 : twisty::MoveAutomaton::without_inverses(derived_->puzzle);
    };
    return context_.tables.memoize(key(move_pruning_name(pruning)), make, kOwnBytes);
  }
  if (!keeps_ties) return {derived_, &derived_->automaton};
  const auto make = [&] { return twisty::MoveAutomaton(derived_->puzzle, /*keeps_ties=*/true); };
  return context_.tables.memoize(key("ties"), make, kOwnBytes);
}

std::shared_ptr<const twisty::MembershipTest> TwistyTables::membership_test(
    const Control& control) {
  const auto make = [this](const Control& own) {
    return twisty::MembershipTest(derived_->puzzle, own.limits);
  };
  return derive("members", control, make, std::mem_fn(&twisty::MembershipTest::bytes));
}

std::shared_ptr<const twisty::StabilizerChain> TwistyTables::group(const Limits& limits) const {
  const twisty::Puzzle& puzzle = derived_->puzzle;
  const auto make = [&] {
    return twisty::StabilizerChain(puzzle.points(), puzzle.moves(), limits);
  };
  return context_.tables.memoize(key("group"), make, kOwnBytes);
}

std::optional<TwistyTables::LoadedPhases> TwistyTables::load_phases(const Control& control) {
  const auto make = [this](const Control& own) {
    return twisty::derive_phases(*derived_, own.limits);
  };
  const auto found =
      derive("phases", control, make, [this](const auto&) { return 2 * derived_->bytes(); });
  if (!found->has_value()) return std::nullopt;
  const auto load_for = [&](const twisty::Puzzle& phase) {
    return of(context_, phase)->heuristic(tuning::kTwistyPhaseBytes, control);
  };
  const twisty::Phases& phases = found->value();
  return LoadedPhases{phases, load_for(phases.first), load_for(phases.second)};
}

}  // namespace loyd::solver
