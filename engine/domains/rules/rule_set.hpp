// Internal. A state space that is given by rules, without any names. The rules are those of PSVN
// (Hernadvolgyi and Holte, 1999).
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace loyd::rules {

inline constexpr std::size_t kMaxVariables = 256;
inline constexpr std::size_t kMaxValues = 256;  ///< In the domain of one variable.
inline constexpr std::size_t kMaxRules = 65'535;
/// The limit on the number of variables times the number of rules and goals.
inline constexpr std::size_t kMaxTerms = 2'000'000;
inline constexpr int kMaxRuleCost = 1'000'000'000;

/// The index of a value in its variable's domain.
using Value = std::uint8_t;
/// The value of each variable.
using State = std::vector<Value>;
/// Rules, as indexes into `RuleSet::rules`.
using MoveList = std::vector<std::uint16_t>;
/// The cost of a path.
using Cost = std::int64_t;

/// What a rule or a goal says of one variable.
struct Term {
  enum class Kind : std::uint8_t { dash, value, symbol };

  Kind kind = Kind::dash;
  std::uint16_t id = 0;  ///< The value, or the number of the symbol within its rule.

  [[nodiscard]] static Term value(std::size_t value) {
    return {Kind::value, static_cast<std::uint16_t>(value)};
  }
  [[nodiscard]] static Term symbol(std::size_t number) {
    return {Kind::symbol, static_cast<std::uint16_t>(number)};
  }
  [[nodiscard]] bool is_dash() const { return kind == Kind::dash; }
  [[nodiscard]] bool is_value() const { return kind == Kind::value; }
  [[nodiscard]] bool is_symbol() const { return kind == Kind::symbol; }

  auto operator<=>(const Term&) const = default;
  friend void serialize(auto& archive, Term& it) { archive(it.kind, it.id); }
};

/// One term for each variable. Symbols are numbered below 2 * kMaxVariables, and all the variables
/// of one symbol have the same domain.
using Terms = std::vector<Term>;

/// Among the tests, a dash accepts any value, and a repeated symbol demands equal values. Among the
/// actions, a dash keeps the value, and a symbol that no test binds takes every value.
struct Rule {
  Terms tests;
  Terms actions;
  int cost = 1;

  auto operator<=>(const Rule&) const = default;
  friend void serialize(auto& archive, Rule& it) { archive(it.tests, it.actions, it.cost); }
};

/// The rules that a search is given bind all their symbols, so each has one result. Reversed rules
/// and abstract rules may have several.
struct RuleSet {
  std::vector<std::uint16_t> domain_sizes;  ///< For each variable.
  /// For each variable, the number of its domain. Values of different domains are unrelated.
  std::vector<std::uint16_t> domains;
  std::vector<Rule> rules;
  std::vector<Terms> goals;  ///< A state is a goal if it passes any of these lists of tests.

  [[nodiscard]] std::size_t variables() const { return domain_sizes.size(); }
  [[nodiscard]] bool is_goal(const State& state) const;
  /// The cost of a path that leads from the state to a goal, or nothing if it does not.
  [[nodiscard]] std::optional<Cost> cost_of_solution(State state,
                                                     std::span<const std::uint16_t> path) const;
  [[nodiscard]] std::uint64_t digest() const;
  /// The mean cost of a rule, rounded down, and at least 1.
  [[nodiscard]] Cost typical_cost() const;
  [[nodiscard]] std::vector<Rule> reversed_rules() const;

  friend void serialize(auto& archive, RuleSet& it) {
    archive(it.domain_sizes, it.domains, it.rules, it.goals);
  }
};

[[nodiscard]] bool passes(const Terms& tests, const State& state);
/// The rule must bind all its symbols, and the state must pass its tests.
[[nodiscard]] State apply(const Rule& rule, const State& state);

/// The same rule with no dash: a variable that the rule keeps has one term on both sides. Symbols
/// are numbered in order of appearance, so rules that differ only in notation become equal.
[[nodiscard]] Rule normalized(const Rule& rule);
/// The normalized rule that leads from each result of `rule` to the states that have that result.
[[nodiscard]] Rule reversed(const Rule& rule);

}  // namespace loyd::rules
