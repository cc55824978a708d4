// Counts the states of a rule set at each cost from its goals.
#include <algorithm>
#include <map>

#include "engine/base/parallel/stopping.hpp"
#include "engine/domains/rules/backward_search.hpp"
#include "engine/domains/rules/twisty_form.hpp"
#include "pdb/rules/rule_table.hpp"
#include "tools/solver/rules/rule_solver.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::solver {
namespace {

using StatesByCost = std::map<rules::Cost, std::uint64_t>;

/// The invariant of all the goal states, unless they have several.
std::optional<rules::Invariant> common_invariant(const rules::RuleSpace& space) {
  std::optional<rules::Invariant> common;
  for (const rules::Terms& goal : space.rule_set.goals) {
    rules::State state(goal.size());
    for (const rules::Component& component : space.components) {
      for (const std::uint16_t v : component.variables) {
        if (component.is_conserved && !goal[v].is_value()) return std::nullopt;
        if (goal[v].is_value()) state[v] = goal[v].id;
      }
    }
    const rules::Invariant invariant = rules::invariant_of(space.components, state);
    if (common && *common != invariant) return std::nullopt;
    common = invariant;
  }
  return common;
}

/// Counts the entries of one table of all the states. Returns nothing if that table does not fit.
std::optional<StatesByCost> count_with_table(const rules::RuleSpace& space, pdb::TableCache& cache,
                                             const Control& control) {
  constexpr std::size_t kSmallCosts = 256;
  const std::optional<rules::Invariant> invariant = common_invariant(space);
  if (!invariant || space.count_states(*invariant) > rules::kMaxTableEntries) return std::nullopt;
  const rules::Abstraction identity = rules::identity_abstraction(space.rule_set);
  for (std::size_t bytes = rules::entry_bytes_for(space); bytes <= sizeof(std::uint32_t);
       bytes *= 2) {
    const auto recipe = rules::RuleTable::recipe(space, *invariant, identity, bytes);
    if (cache.make_room(recipe.cost.peak_bytes) < recipe.cost.peak_bytes) break;
    const Reservation reserved = cache.memory().reserve(recipe.cost.peak_bytes);
    const rules::RuleTable table = recipe.build(control);
    std::array<std::uint64_t, kSmallCosts> small{};
    StatesByCost counts;
    LimitChecker checker(control.limits);
    for (std::size_t rank = 0; rank < table.index().size(); ++rank) {
      checker.spend();
      const rules::Cost cost = table[rank];
      if (cost != rules::kDeadEnd) ++(cost < rules::Cost{kSmallCosts} ? small[cost] : counts[cost]);
    }
    for (rules::Cost cost = 0; const std::uint64_t states : small) {
      if (states > 0) counts[cost] = states;
      ++cost;
    }
    if (!counts.contains(table.max_distance())) return counts;
  }
  return std::nullopt;
}

/// A twisty puzzle's table numbers only the states that can be reached, so it may fit where a table
/// of all arrangements does not.
std::optional<StatesByCost> count_as_twisty(const rules::RuleSpace& space, SolverContext& context,
                                            const Control& control) {
  std::optional<twisty::Puzzle> puzzle = rules::as_twisty_puzzle(space);
  if (!puzzle) return std::nullopt;
  SolveOptions options;
  options.stop = control.limits.stop;
  options.on_progress = control.on_progress;
  if (has_deadline(control.limits)) options.time_limit = seconds_until(control.limits.deadline);
  const auto layers = TwistySolver(context, std::make_shared<twisty::Puzzle>(std::move(*puzzle)))
                          .count_layers(options);
  if (!layers) return std::nullopt;
  StatesByCost counts;
  for (const std::uint64_t states : *layers) counts.emplace(counts.size(), states);
  return counts;
}

}  // namespace

/// The first states are stored one by one, so small layers appear at once. If many more are wanted,
/// a table of all the states counts them much faster, provided that it fits.
bool RuleSolver::count_layers(rules::Cost last, const Control& control,
                              const std::function<void(rules::Cost, std::uint64_t)>& visit) const {
  constexpr std::uint64_t kStatesBeforeTable = 2000;
  constexpr std::uint64_t kStatesBeforeTableOfFewLayers = 2'000'000;
  const rules::RuleSet& rule_set = *puzzle_.with_starred_tests();
  const std::uint64_t states_before_table =
      last >= INT32_MAX ? kStatesBeforeTable : kStatesBeforeTableOfFewLayers;
  std::optional<StatesByCost> counted;
  rules::Cost cost = 0;
  std::uint64_t in_layer = 0;
  std::uint64_t total = 0;
  const bool is_complete =
      rules::visit_by_distance(rule_set, control, [&](const auto& /*state*/, rules::Cost next) {
        if (next != cost) visit(std::exchange(cost, next), std::exchange(in_layer, 0));
        if (cost > last) return false;
        ++in_layer;
        if (++total != states_before_table || control.limits.nodes != Limits{}.nodes) return true;
        const rules::RuleSpace space(rule_set);
        counted = count_with_table(space, context_.tables, control);
        if (!counted) counted = count_as_twisty(space, context_, control);
        return !counted;
      });
  if (is_complete && in_layer > 0) visit(cost, in_layer);
  if (!counted) return is_complete;
  for (auto it = counted->lower_bound(cost); it != counted->upper_bound(last); ++it) {
    visit(it->first, it->second);
  }
  return counted->rbegin()->first <= last;
}

}  // namespace loyd::solver
