// Internal. The stages of a rule set's search, which may be best-first searches as well as IDA*.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "heuristics/rules/generic_searches.hpp"
#include "tools/solver/derived/derived_stages.hpp"
#include "tools/solver/rules/rule_tables.hpp"

namespace loyd::solver {

class RuleStages final : public DerivedStages {
 public:
  using SolutionSink = std::function<void(const rules::MoveList&)>;

  /// The task's tables must be a RuleTables. `offer` gets each solution after which the search goes
  /// on, and may lower the bound of the task's limits.
  RuleStages(Task task, Solution& solution, SolutionSink offer);

  /// Runs weighted A* with small tables and ever smaller weights, in a share of the limits. Throws
  /// Fault::stopped if the tables are not ready in time.
  void search_suboptimally();

 private:
  bool run_stage() override;
  void search_other_solutions() override;

  [[nodiscard]] bool auto_takes_idastar();
  /// A best-first search cannot go on with other tables. It therefore gets a budget of nodes, and
  /// starts again with larger tables or a larger budget. Returns whether it must.
  bool search_within_budget();
  /// Offers the solution for each weight. Returns whether a search has given a proof.
  bool run_weighted_searches(std::span<const double> weights, double share_of_time);
  [[nodiscard]] rules::RuleResult run_search(const Method& method, const Control& control);
  void take_result(const rules::RuleResult& result);

  RuleTables& tables_;
  SolutionSink offer_;
  rules::State start_;
  Method method_;
  bool is_auto_;
  // A best-first search has run out of memory, so `auto` takes IDA*.
  bool outgrew_memory_ = false;
  double budget_seconds_;
  std::optional<std::pair<std::uint64_t, rules::RuleHeuristic>> to_start_;  // With its size.
};

}  // namespace loyd::solver
