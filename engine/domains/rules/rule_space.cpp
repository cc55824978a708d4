#include "engine/domains/rules/rule_space.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace loyd::rules {
namespace {

bool has_every_reverse(const std::vector<Rule>& rules) {
  const auto without_cost = [](Rule rule) {
    rule.cost = 0;
    return rule;
  };
  std::set<Rule> all;
  for (const Rule& rule : rules) all.insert(without_cost(normalized(rule)));
  return std::ranges::all_of(all, [&](const Rule& rule) { return all.contains(reversed(rule)); });
}

}  // namespace

RuleSpace::RuleSpace(RuleSet its_rules) : RuleSpace(std::move(its_rules), nullptr) {}

RuleSpace::RuleSpace(RuleSet its_rules, const Components* known)
    : rule_set(std::move(its_rules)),
      components(known != nullptr ? *known : find_components(rule_set)),
      layout(rule_set, components),
      forward(layout, rule_set.domain_sizes, rule_set.rules),
      backward(layout, rule_set.domain_sizes, rule_set.reversed_rules()),
      goals(layout, rule_set.goals),
      digest(rule_set.digest()),
      is_reversible(has_every_reverse(rule_set.rules)) {
  if (rule_set.rules.empty()) return;
  least_cost = std::ranges::min(rule_set.rules, {}, &Rule::cost).cost;
  greatest_cost = std::ranges::max(rule_set.rules, {}, &Rule::cost).cost;
}

RuleSpace RuleSpace::toward(const State& start) const {
  Terms goal;
  for (const Value value : start) goal.push_back(Term::value(value));
  return {{rule_set.domain_sizes, rule_set.domains, rule_set.reversed_rules(), {goal}},
          &components};
}

std::optional<State> RuleSpace::goal_with(const Invariant& invariant, const Limits& limits) const {
  std::optional<State> found;
  LimitChecker checker(limits);
  for_each_goal_state(rule_set, components, invariant, checker, [&](const State& goal) {
    found = goal;
    return false;
  });
  return found;
}

std::size_t RuleSpace::bytes() const {
  const std::size_t lists = (2 * rule_set.rules.size()) + rule_set.goals.size();
  return forward.bytes() + backward.bytes() + goals.bytes() +
         (lists * (sizeof(Terms) + (rule_set.variables() * sizeof(Term))));
}

}  // namespace loyd::rules
