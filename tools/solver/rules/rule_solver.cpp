#include "tools/solver/rules/rule_solver.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/domains/rules/backward_walker.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/rules/rule_options.hpp"
#include "tools/solver/rules/rule_solve.hpp"
#include "tools/solver/tuning.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"
#include "tools/solver/twisty/twisty_tables.hpp"

namespace loyd::solver {
namespace {

using SharedSpace = std::shared_ptr<const rules::RuleSpace>;

SharedSpace compiled_space(SolverContext& context, const RulePuzzle& puzzle) {
  // The item holds the rules, so no other rules can get their address while it is kept.
  using Item = std::pair<std::shared_ptr<const rules::RuleSet>, rules::RuleSpace>;
  const auto rule_set = puzzle.structure();
  const auto kept = context.tables.memoize(
      fmt::format("rules at {}", fmt::ptr(rule_set.get())),
      [&] { return Item(rule_set, rules::RuleSpace(*rule_set)); },
      [](const Item& item) { return pdb::Footprint{2 * item.second.bytes()}; });
  return {kept, &kept->second};
}

/// Returns null if no goal has the state's invariant. Throws Fault::stopped.
std::shared_ptr<RuleTables> tables_for(SolverContext& context, const SharedSpace& space,
                                       const rules::State& state, const RuleHeuristicChoice& choice,
                                       const Limits& limits) {
  const auto goal = space->goal_with(rules::invariant_of(space->components, state), limits);
  return goal ? RuleTables::of(context, space, *goal, choice) : nullptr;
}

/// Without a start, the tables are those for a goal state of the rule set.
std::shared_ptr<RuleTables> tables_for_sample_goal(SolverContext& context, const RulePuzzle& puzzle,
                                                   const RuleHeuristicChoice& choice,
                                                   const Limits& limits) {
  Random random(1);
  const rules::State goal = rules::BackwardWalker(*puzzle.structure()).random_goal(random);
  return tables_for(context, compiled_space(context, puzzle), goal, choice, limits);
}

/// The same options, in which the heuristic `auto` has become pdb:small.
SolveOptions with_named_heuristic(SolveOptions options) {
  if (!names_heuristic(options)) options.heuristic = {"pdb:small"};
  return options;
}

/// Merges the values whose stickers have one colour.
rules::Abstraction abstraction_of_colouring(const rules::RuleSet& rule_set,
                                            const twisty::Puzzle& puzzle,
                                            const twisty::Colouring& colouring) {
  rules::Abstraction abstraction;
  for (std::size_t v = 0; v < puzzle.points(); ++v) {
    std::vector<rules::Value>& map = abstraction.maps.emplace_back(rule_set.domain_sizes[v]);
    std::map<twisty::Point, std::size_t> numbers;
    for (std::size_t home = 0; home < puzzle.points(); ++home) {
      if (puzzle.orbits()[home] != puzzle.orbits()[v]) continue;
      map[puzzle.solved()[home]] =
          numbers.try_emplace(colouring[home], numbers.size()).first->second;
    }
  }
  return abstraction;
}

}  // namespace

RuleSolver::RuleSolver(SolverContext& context, RulePuzzle puzzle)
    : context_(context), puzzle_(std::move(puzzle)) {}

Solution RuleSolver::solve(const rules::State& start, const SolveOptions& options,
                           Checkpointer* checkpointer) const {
  check_rule_options(options, puzzle_);
  puzzle_.check_state(start);
  const RuleHeuristicChoice choice = rule_heuristic_choice(options, puzzle_);
  const Control control = context_.control_for(options);
  std::shared_ptr<RuleTables> tables;
  const bool is_decided = until_stopped([&] {
    tables = tables_for(context_, compiled_space(context_, puzzle_), start, choice, control.limits);
  });
  if (tables) {
    return solve_rules({context_, *tables, start, options, control, choice.size, checkpointer});
  }
  if (is_decided) {
    return context_.unsolvable_solution(
        "the rules only move some of this state's values, and no goal has those values");
  }
  Solution solution;
  solution.set_stop_reason(stop_reason(control.limits, 0));
  solution.threads = context_.pool.size();
  return solution;
}

void RuleSolver::with_search(const rules::State& start, const SolveOptions& options,
                             const SearchSpec& spec, const std::stop_token& stop,
                             const std::function<void(ida::Search&, std::uint64_t)>& use) const {
  const auto tables = tables_for(context_, compiled_space(context_, puzzle_), start,
                                 rule_heuristic_choice(options, puzzle_), {.stop = stop});
  if (!tables) ida::throw_invalid_work_unit();
  Control control = context_.control_for({});
  control.limits.stop = stop;
  if (const auto twisty = twisty_form(*tables, options, control)) {
    return TwistyTables::of(context_, *twisty)->with_search(options, spec, stop, use);
  }
  tables->with_search(options, spec, stop, use);
}

RuleSummary RuleSolver::summarize(const SolveOptions& options) const {
  const SolveOptions named = with_named_heuristic(options);
  const RuleHeuristicChoice choice = rule_heuristic_choice(named, puzzle_);
  const Control control = context_.control_for(named);
  const auto tables = tables_for_sample_goal(context_, puzzle_, choice, control.limits);
  const rules::RuleSpace& space = tables->space();
  const auto automaton = tables->automaton(/*keeps_ties=*/false, control);
  RuleSummary summary{automaton->states(), automaton->length(), space.is_reversible, {}};
  if (const auto twisty = twisty_form(*tables, named, control)) {
    const TwistySummary derived = TwistySolver(context_, twisty).summarize(named);
    summary.automaton_states = derived.automaton_states;
    summary.pruned_length = 0;
    summary.uses_twisty_tables = true;
    for (const TwistyTableSummary& table : derived.tables) {
      summary.sums.push_back({{abstraction_of_colouring(space.rule_set, *twisty, table.colouring),
                               table.entries, table.bytes, table.file}});
    }
    return summary;
  }
  const auto plan = tables->plan(*choice.size, control);
  const auto recipes = rules::recipes_of(space, tables->invariant(), *plan);
  for (auto recipe = recipes.begin(); const rules::Sum& sum : *plan) {
    summary.sums.emplace_back();
    for (const rules::Abstraction& abstraction : sum) {
      summary.sums.back().push_back({abstraction, recipe->cost.entries, recipe->cost.table_bytes,
                                     context_.tables.folder() / recipe->name});
      ++recipe;
    }
  }
  return summary;
}

std::vector<std::filesystem::path> RuleSolver::build_tables(const SolveOptions& options) const {
  const SolveOptions named = with_named_heuristic(options);
  const RuleHeuristicChoice choice = rule_heuristic_choice(named, puzzle_);
  const Control control = context_.control_for(named);
  const auto tables = tables_for_sample_goal(context_, puzzle_, choice, control.limits);
  if (const auto twisty = twisty_form(*tables, named, control)) {
    return TwistySolver(context_, twisty).build_tables(named);
  }
  return tables->save(*choice.size, control);
}

std::function<std::optional<rules::Cost>(const rules::State&)> RuleSolver::estimator(
    const SolveOptions& options) const {
  using Estimator = std::function<std::optional<rules::Cost>(const rules::State&)>;
  const SolveOptions named = with_named_heuristic(options);
  const SharedSpace space = compiled_space(context_, puzzle_);
  const auto load_for =
      [&context = context_, named, space, choice = rule_heuristic_choice(named, puzzle_),
       control = context_.control_for(named)](const rules::State& first) -> Estimator {
    const auto tables = tables_for(context, space, first, choice, control.limits);
    if (!tables) return [](const rules::State& /*state*/) { return std::nullopt; };
    if (const auto twisty = twisty_form(*tables, named, control)) {
      return [twisty, estimate = TwistySolver(context, twisty).estimator(named)](
                 const rules::State& state) {
        const auto stickers = twisty->state_of({state.begin(), state.end()});
        return std::optional<rules::Cost>(stickers ? estimate(*stickers) : std::nullopt);
      };
    }
    return [space, loaded = tables->load(*choice.size, control)](const rules::State& state) {
      const rules::Cost value =
          RuleTables::heuristic_of(loaded).evaluate(space->layout.pack<rules::kMaxWords>(state));
      return value == rules::kDeadEnd ? std::nullopt : std::optional(value);
    };
  };
  // Only the tables of the last invariant are held, so that the cache can evict the others.
  struct CachedEstimator {
    std::mutex mutex;
    rules::Invariant invariant;
    std::shared_ptr<const Estimator> estimator;
  };
  return [load_for, space, last = std::make_shared<CachedEstimator>()](const rules::State& state) {
    const rules::Invariant invariant = rules::invariant_of(space->components, state);
    std::unique_lock lock(last->mutex);
    std::shared_ptr<const Estimator> estimator =
        last->invariant == invariant ? last->estimator : nullptr;
    lock.unlock();
    if (!estimator) {
      estimator = std::make_shared<const Estimator>(load_for(state));
      lock.lock();
      last->invariant = invariant;
      last->estimator = estimator;
      lock.unlock();
    }
    return (*estimator)(state);
  };
}

}  // namespace loyd::solver
