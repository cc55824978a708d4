#include "engine/domains/rules/rule_set.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/serialization.hpp"

namespace loyd::rules {
namespace {

/// The value of each symbol. Where a symbol is repeated, its last variable decides.
std::array<Value, 2 * kMaxVariables> bindings_of(const Terms& tests, const State& state) {
  std::array<Value, 2 * kMaxVariables> bound{};
  for (std::size_t v = 0; v < tests.size(); ++v) {
    if (tests[v].is_symbol()) bound[tests[v].id] = state[v];
  }
  return bound;
}

}  // namespace

bool passes(const Terms& tests, const State& state) {
  for (std::size_t v = 0; v < tests.size(); ++v) {
    if (tests[v].is_value() && tests[v].id != state[v]) return false;
  }
  const auto bound = bindings_of(tests, state);
  for (std::size_t v = 0; v < tests.size(); ++v) {
    if (tests[v].is_symbol() && bound[tests[v].id] != state[v]) return false;
  }
  return true;
}

State apply(const Rule& rule, const State& state) {
  const auto bound = bindings_of(rule.tests, state);
  State next = state;
  for (std::size_t v = 0; v < next.size(); ++v) {
    const Term action = rule.actions[v];
    if (!action.is_dash()) next[v] = action.is_value() ? action.id : bound[action.id];
  }
  return next;
}

Rule normalized(const Rule& rule) {
  Rule normal = rule;
  std::vector<Term> renamed(2 * kMaxVariables);
  std::size_t symbols = 0;
  const auto rename = [&](Term term) {
    if (!term.is_symbol()) return term;
    if (renamed[term.id].is_dash()) renamed[term.id] = Term::symbol(symbols++);
    return renamed[term.id];
  };
  for (Term& test : normal.tests) test = test.is_dash() ? Term::symbol(symbols++) : rename(test);
  for (std::size_t v = 0; v < normal.actions.size(); ++v) {
    Term& action = normal.actions[v];
    action = action.is_dash() ? normal.tests[v] : rename(action);
  }
  return normal;
}

Rule reversed(const Rule& rule) {
  Rule normal = normalized(rule);
  std::swap(normal.tests, normal.actions);
  return normalized(normal);
}

bool RuleSet::is_goal(const State& state) const {
  return std::ranges::any_of(goals, [&](const Terms& goal) { return passes(goal, state); });
}

std::optional<Cost> RuleSet::cost_of_solution(State state,
                                              std::span<const std::uint16_t> path) const {
  Cost cost = 0;
  for (const std::uint16_t move : path) {
    if (move >= rules.size() || !passes(rules[move].tests, state)) return std::nullopt;
    state = rules::apply(rules[move], state);
    cost += rules[move].cost;
  }
  return is_goal(state) ? std::optional(cost) : std::nullopt;
}

Cost RuleSet::typical_cost() const {
  Cost sum = 0;
  for (const Rule& rule : rules) sum += rule.cost;
  return std::max<Cost>(1, sum / std::max<Cost>(1, std::ssize(rules)));
}

std::vector<Rule> RuleSet::reversed_rules() const {
  std::vector<Rule> all = rules;
  for (Rule& rule : all) rule = reversed(rule);
  return all;
}

std::uint64_t RuleSet::digest() const {
  const Bytes bytes = to_bytes(*this);
  return hash_bytes(std::span(bytes));
}

}  // namespace loyd::rules
