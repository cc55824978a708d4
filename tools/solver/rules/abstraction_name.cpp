#include "tools/solver/rules/abstraction_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/base/split.hpp"
#include "engine/domains/rules/definition/tokens.hpp"
#include "heuristics/rules/patterns.hpp"

namespace loyd::solver {
namespace {

/// The features that the items of a pattern can name, in lists within which a range may run.
class FeatureNames {
 public:
  FeatureNames(const RulePuzzle& puzzle, bool of_values) {
    const rules::RuleSet& rule_set = *puzzle.structure();
    std::map<std::uint16_t, std::vector<std::uint16_t>> variables_by_domain;
    for (std::size_t v = 0; v < rule_set.variables(); ++v) {
      variables_by_domain[rule_set.domains[v]].push_back(v);
      if (!of_values) add(0, std::to_string(v + 1), {{static_cast<std::uint16_t>(v)}});
    }
    if (!of_values) return;
    for (const auto& [domain, variables] : variables_by_domain) {
      for (std::size_t value = 0; const std::string& name : puzzle.value_names(variables.front())) {
        add(domain, name, {variables, static_cast<rules::Value>(value++)});
      }
    }
  }

  [[nodiscard]] const std::vector<rules::Feature>& features() const { return features_; }

  /// An item is a name, or a range such as 3-7. A value's name counts in every domain that has it.
  [[nodiscard]] rules::Pattern find(std::string_view item) const {
    rules::Pattern found = find_range(item, item);
    const std::vector<std::string_view> ends = split_at(item, '-');
    return found.empty() && ends.size() == 2 ? find_range(ends[0], ends[1]) : found;
  }

 private:
  void add(std::uint16_t list, std::string_view name, rules::Feature feature) {
    lists_[list][rules::case_folded(name)] = features_.size();
    features_.push_back(std::move(feature));
  }

  [[nodiscard]] rules::Pattern find_range(std::string_view from, std::string_view to) const {
    rules::Pattern found;
    for (const auto& [list, indexes] : lists_) {
      const auto first = indexes.find(rules::case_folded(from));
      const auto last = indexes.find(rules::case_folded(to));
      if (first == indexes.end() || last == indexes.end()) continue;
      for (std::size_t i = first->second; i <= last->second; ++i) found.push_back(i);
    }
    return found;
  }

  std::vector<rules::Feature> features_;
  std::map<std::uint16_t, std::map<std::string, std::size_t>> lists_;
};

/// Makes the abstraction keep the feature without owning it.
void disown(rules::Abstraction& abstraction, const rules::Feature& feature) {
  for (const std::uint16_t v : feature.variables) {
    std::vector<std::uint8_t>& owned = abstraction.owned[v];
    if (feature.value) {
      owned[abstraction.maps[v][*feature.value]] = 0;
    } else {
      std::ranges::fill(owned, 0);
    }
  }
}

}  // namespace

std::optional<rules::Sum> named_abstractions(std::string_view name, const RulePuzzle& puzzle) {
  constexpr std::string_view kValues = "pdb:values:";
  constexpr std::string_view kVariables = "pdb:variables:";
  const bool of_values = name.starts_with(kValues);
  if (!of_values && !name.starts_with(kVariables)) return std::nullopt;
  const FeatureNames names(puzzle, of_values);
  const auto patterns = split_at(name.substr((of_values ? kValues : kVariables).size()), '/');
  const auto split =
      patterns.size() > 1 ? rules::CostSplit::first_variable : rules::CostSplit::none;
  rules::Sum sum;
  std::set<std::size_t> owned;  // A feature that is in several patterns is owned by the first.
  for (const std::string_view items : patterns) {
    rules::Pattern pattern;
    for (const std::string_view item : split_at(items, ',')) {
      const rules::Pattern found = names.find(item);
      if (found.empty()) {
        const std::string wanted =
            of_values
                ? "a value of the puzzle, or a range of values"
                : fmt::format("a variable from 1 to {}, or a range of them", puzzle.variables());
        throw Error(Fault::input, fmt::format("in the heuristic {:.100}, \"{:.40}\" is not {}",
                                              name, item, wanted));
      }
      pattern.insert(pattern.end(), found.begin(), found.end());
    }
    sum.push_back(rules::abstraction_of(*puzzle.structure(), names.features(), pattern, split));
    for (const std::size_t feature : pattern) {
      if (owned.contains(feature)) disown(sum.back(), names.features()[feature]);
    }
    owned.insert(pattern.begin(), pattern.end());
  }
  return sum;
}

}  // namespace loyd::solver
