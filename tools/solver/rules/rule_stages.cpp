#include "tools/solver/rules/rule_stages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "heuristics/rules/rule_search.hpp"
#include "tools/solver/memory_share.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

RuleStages::RuleStages(Task task, Solution& solution, SolutionSink offer)
    : DerivedStages(std::move(task), solution),
      tables_(static_cast<RuleTables&>(task_.tables)),
      offer_(std::move(offer)),
      start_(task_.start.begin(), task_.start.end()),
      method_(method_of(task_.options)),
      is_auto_(task_.options.algorithm == "auto"),
      budget_seconds_(tuning::kFirstBestFirstSeconds) {
  if (!uses_heuristic(method_.algorithm)) task_.named_size = 0;
  if (method_.algorithm == Algorithm::bae) solution_.direction = SearchDirection::both;
}

bool RuleStages::auto_takes_idastar() {
  const MovePruning pruning = task_.options.move_pruning;
  if (outgrew_memory_ || pruning == MovePruning::none || pruning == MovePruning::automaton ||
      (task_.checkpointer != nullptr && task_.checkpointer->resuming())) {
    return true;
  }
  const TimeAdder timer{solution_.setup_seconds};
  if (!tables_.needs_best_first(task_.control)) return true;
  if (task_.checkpointer != nullptr && !tables_.is_small() &&
      !tables_.has_noted_best_first.exchange(true)) {
    task_.context.background.note(
        "auto takes A* for these rules, and A* can be neither saved within a state nor "
        "distributed; "
        "--algorithm idastar can");
    task_.context.background.deliver_notes();
  }
  return false;
}

bool RuleStages::run_stage() {
  if (is_auto_) method_.algorithm = auto_takes_idastar() ? Algorithm::idastar : Algorithm::astar;
  const Algorithm algorithm = method_.algorithm;
  solution_.algorithm = algorithm_name(algorithm);
  const bool is_traced = task_.options.on_rule_expansion != nullptr;
  const bool has_unit_costs = tables_.space().least_cost == 1 && tables_.space().greatest_cost == 1;
  if (!is_traced &&
      (algorithm == Algorithm::idastar || (algorithm == Algorithm::iddfs && has_unit_costs))) {
    return DerivedStages::run_stage();
  }
  const bool may_restart =
      !is_traced && (algorithm == Algorithm::astar || algorithm == Algorithm::bae);
  if (may_restart) return search_within_budget();
  if (!task_.named_size) load(tuning::kRuleBytesWithoutStages);
  take_result(run_search(method_, remaining_control()));
  return false;
}

bool RuleStages::search_within_budget() {
  const rules::RuleHeuristic& heuristic = RuleTables::heuristic_of(loaded_);
  const double seconds_per_expansion =
      tables_.seconds_per_entry() *
      (tuning::kBestFirstEntriesPerNode + static_cast<double>(heuristic.lookups()));
  Control control = remaining_control();
  const std::uint64_t nodes_left = control.limits.nodes;
  if (!task_.named_size && !tables_.is_exact(loaded_)) {
    control.limits.nodes = std::min(
        nodes_left, static_cast<std::uint64_t>(1 + (budget_seconds_ / seconds_per_expansion)));
  }
  const rules::RuleResult result = run_search(method_, control);
  const std::uint64_t expanded = result.counters.expanded;
  tables_.seconds_searched += seconds_per_expansion * static_cast<double>(expanded);
  const bool is_proved = result.status == Status::optimal || result.status == Status::unsolvable;
  const bool is_stopped = expanded >= nodes_left || control.limits.reached() ||
                          static_cast<double>(result.lower_bound) >= control.limits.bound;
  if (is_proved || is_stopped) {
    take_result(result);
    return false;
  }
  // The search has spent either its budget or the memory. Larger tables help with both.
  const bool spent_budget = expanded >= control.limits.nodes;
  solution_.lower_bound = std::max(solution_.lower_bound, static_cast<int>(result.lower_bound));
  if (result.solved()) offer_(result.path);
  budget_seconds_ *= tuning::kGrowthOfBestFirstBudget;
  if (upgrade(budget_seconds_) || spent_budget) return true;
  outgrew_memory_ = true;
  return is_auto_;
}

rules::RuleResult RuleStages::run_search(const Method& method, const Control& control) {
  rules::SearchProblem problem{tables_.space(), start_, RuleTables::heuristic_of(loaded_)};
  if (method.algorithm == Algorithm::bae) {
    if (!to_start_ || to_start_->first != loaded_.size) {
      const TimeAdder timer{solution_.setup_seconds};
      to_start_.reset();
      to_start_.emplace(loaded_.size, tables_.toward(start_, loaded_.size, task_.control));
    }
    problem.to_start = &to_start_->second;
  }
  const TimeAdder timer{solution_.seconds};
  const rules::RuleTracer& trace = task_.options.on_rule_expansion;
  rules::RuleResult result = search_with_memory_share(
      task_.context, method.algorithm, trace != nullptr, control,
      [&](const Control& own) { return rules::search_with(method, problem, own, trace); });
  solution_.techniques |=
      {.move_pruning = MovePruning::inverse, .reflections = shares_tables(problem.to_goal)};
  solution_.counters += result.counters;
  solution_.stored = std::max(solution_.stored, result.stored);
  solution_.stored_bytes = std::max(solution_.stored_bytes, result.stored_bytes);
  return result;
}

void RuleStages::take_result(const rules::RuleResult& result) {
  const auto capped = [](rules::Cost cost) {
    return static_cast<int>(std::min<rules::Cost>(cost, rules::kMaxSolutionCost));
  };
  solution_.lower_bound = std::max(solution_.lower_bound, capped(result.lower_bound));
  for (const auto& [bound, counters] : result.iterations) {
    solution_.iterations.push_back({capped(bound), counters});
  }
  if (result.solved() && result.cost >= rules::kMaxSolutionCost) {
    solution_.set_stop_reason(
        StopReason::out_of_reach,
        fmt::format("the solution that was found costs {}, and loyd reports costs below {}",
                    result.cost, rules::kMaxSolutionCost));
    return;
  }
  solution_.status = result.status;
  solution_.tiles = result.path;
  solution_.length = static_cast<int>(result.cost);
  if (result.solved() && solution_.length == solution_.lower_bound)
    solution_.status = Status::optimal;
  // BAE* may have a solution when a limit stops it.
  solution_.cut_short = solution_.status == Status::feasible && method_.algorithm == Algorithm::bae;
  if (result.too_narrow && !result.solved()) {
    solution_.set_stop_reason(StopReason::beam_too_narrow, too_narrow_reason(method_));
  }
}

bool RuleStages::run_weighted_searches(std::span<const double> weights, double share_of_time) {
  Control control = remaining_control();
  control.limits.deadline = deadline_in(seconds_until(control.limits.deadline) * share_of_time);
  control.limits.nodes /= 2;
  control.limits.bound = Limits{}.bound;
  for (const double weight : weights) {
    const rules::RuleResult result = run_search(
        {.algorithm = Algorithm::wastar, .weight = weight, .options = {.reopen = false}}, control);
    if (result.status == Status::unsolvable) return true;
    if (!result.solved() || result.cost >= rules::kMaxSolutionCost) return false;
    solution_.lower_bound = std::max(solution_.lower_bound, static_cast<int>(result.lower_bound));
    offer_(result.path);
    if (result.status == Status::optimal) return true;
    control.limits.nodes -= result.counters.expanded;
  }
  return false;
}

void RuleStages::search_suboptimally() {
  const std::uint64_t smallest = tuning::kDerivedTableSizes.front();
  load_first_tables();
  if (!task_.named_size && loaded_.size < smallest) {
    // Choosing even the smallest tables may take all the time, and an easy state needs none.
    if (!tables_.are_stored(smallest) &&
        run_weighted_searches(std::array{1.0}, tuning::kTablelessShareOfFast)) {
      return;
    }
    load(smallest);
  }
  run_weighted_searches(tuning::kWeightsOfFastRules, tuning::kSuboptimalShareOfFast);
}

void RuleStages::search_other_solutions() {
  // IDA* skips cycles, so it could not tell that free moves give infinitely many solutions.
  if (solution_.algorithm == algorithm_name(Algorithm::idastar) && tables_.space().least_cost > 0) {
    return DerivedStages::search_other_solutions();
  }
  const bool counts = task_.options.count || task_.options.all;
  if (counts) solution_.solutions_at_least = 1;
  const std::size_t keep = solutions_to_keep();
  Control control = remaining_control();
  std::unique_lock lock(task_.context.large_search, std::defer_lock);
  if (!lock_within(lock, control.limits)) return;
  control.limits.memory = task_.context.tables.room_for_search(task_.context.tables.room() / 2);
  const TimeAdder timer{solution_.seconds};
  rules::CheapestPaths found =
      rules::cheapest_paths({tables_.space(), start_, RuleTables::heuristic_of(loaded_)},
                            solution_.length, counts, keep, control);
  solution_.counters += found.counters;
  if (counts && !found.count) {
    throw Error(
        Fault::input,
        "--count and --all have no meaning here: a cycle of rules that cost 0 lies on an optimal "
        "path, so there are infinitely many optimal solutions");
  }
  take_solutions(std::move(found.first), found.count.value_or(1));
  if (found.count == UINT64_MAX) solution_.solutions.reset();
}

}  // namespace loyd::solver
