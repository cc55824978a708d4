#include "engine/domains/rules/backward_walker.hpp"

#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/domains/rules/rule_space.hpp"

namespace loyd::rules {
namespace {

/// Gives the variables for which `tests` has no constant their values. `draw(variable)` is called
/// once for each dash and each symbol.
void fill_open_variables(const Terms& tests, State& state, const auto& draw) {
  std::map<std::uint16_t, Value> bound;
  for (std::size_t v = 0; v < tests.size(); ++v) {
    const Term test = tests[v];
    if (test.is_value()) continue;
    const auto known = test.is_symbol() ? bound.find(test.id) : bound.end();
    state[v] = known != bound.end() ? known->second : draw(v);
    if (test.is_symbol()) bound.emplace(test.id, state[v]);
  }
}

}  // namespace

struct BackwardWalker::Compiled {
  RuleSpace space;
  std::vector<Rule> reversed_rules;
};

BackwardWalker::BackwardWalker(const RuleSet& rules)
    : compiled_(std::make_unique<Compiled>(Compiled{RuleSpace(rules), rules.reversed_rules()})) {}

BackwardWalker::~BackwardWalker() = default;

State BackwardWalker::random_goal(Random& random) const {
  const RuleSpace& space = compiled_->space;
  const RuleSet& rules = space.rule_set;
  const Terms& goal = rules.goals[random.below(rules.goals.size())];
  State state(rules.variables());
  std::vector<std::size_t> component_of(rules.variables());
  std::vector<std::vector<Value>> unused(space.components.size());
  for (std::size_t c = 0; c < unused.size(); ++c) {
    const auto& variables = space.components[c].variables;
    unused[c].resize(rules.domain_sizes[variables.front()]);
    std::iota(unused[c].begin(), unused[c].end(), 0);
    for (const std::uint16_t v : variables) {
      component_of[v] = c;
      if (goal[v].is_value()) std::erase(unused[c], state[v] = goal[v].id);
    }
  }
  fill_open_variables(goal, state, [&](std::size_t v) -> Value {
    std::vector<Value>& values = unused[component_of[v]];
    if (values.empty()) return random.below(rules.domain_sizes[v]);
    const Value value = values[random.below(values.size())];
    std::erase(values, value);
    return value;
  });
  return state;
}

State BackwardWalker::walk(State from, std::size_t steps, Random& random) const {
  const RuleSpace& space = compiled_->space;
  State before = from;
  std::vector<std::size_t> untried;
  const auto random_result = [&](std::size_t index) {
    const Rule& rule = compiled_->reversed_rules[index];
    std::vector<int> bound(2 * kMaxVariables, -1);
    for (std::size_t v = 0; v < from.size(); ++v) {
      if (rule.tests[v].is_symbol()) bound[rule.tests[v].id] = from[v];
    }
    State result(from.size());
    for (std::size_t v = 0; v < from.size(); ++v) {
      const Term action = rule.actions[v];
      if (action.is_symbol() && bound[action.id] < 0) {
        bound[action.id] = static_cast<int>(random.below(space.rule_set.domain_sizes[v]));
      }
      result[v] = action.is_value() ? action.id : bound[action.id];
    }
    return result;
  };
  for (std::size_t step = 0; step < steps; ++step) {
    untried.clear();
    space.backward.matcher().for_each_match(space.layout.pack<kMaxWords>(from),
                                            [&](std::size_t rule) { untried.push_back(rule); });
    if (untried.empty()) break;
    State next = from;
    while (!untried.empty() && (next == from || next == before)) {
      std::swap(untried[random.below(untried.size())], untried.back());
      if (State result = random_result(untried.back()); result != from) next = std::move(result);
      untried.pop_back();
    }
    before = std::exchange(from, std::move(next));
  }
  return from;
}

}  // namespace loyd::rules
