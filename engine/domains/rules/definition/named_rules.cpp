#include "engine/domains/rules/definition/named_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/base/count_of.hpp"
#include "engine/domains/definition_text.hpp"
#include "engine/domains/rules/definition/tokens.hpp"

namespace loyd::rules {

bool NamedDomain::add(std::string_view value) {
  if (!indexes_.emplace(case_folded(value), values_.size()).second) return false;
  values_.emplace_back(value);
  return true;
}

std::optional<Value> NamedDomain::find(std::string_view value) const {
  const auto found = indexes_.find(case_folded(value));
  return found != indexes_.end() ? std::optional(found->second) : std::nullopt;
}

std::string NamedDomain::description() const {
  constexpr std::size_t kMostShown = 8;
  const std::size_t first = values_[0] == "1" ? 1 : 0;
  bool is_range = values_.size() > 2;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    is_range = is_range && values_[i] == std::to_string(first + i);
  }
  if (is_range) return fmt::format("{} to {}", values_.front(), values_.back());
  const auto shown = std::span(values_).first(std::min(values_.size(), kMostShown));
  return fmt::format("{}{}", fmt::join(shown, ", "), values_.size() > kMostShown ? ", ..." : "");
}

State read_state(const NamedRules& named, std::string_view text) {
  const std::vector<std::string_view> words = list_items(text, named.value_separators);
  check_value_count(named, words.size());
  State state;
  for (std::size_t v = 0; v < words.size(); ++v) {
    const std::optional<Value> value = named.domain_of(v).find(words[v]);
    if (!value) {
      definitions::refuse("{} is not a value of variable {}, which takes {}",
                          definitions::excerpt(words[v]), v + 1, named.domain_of(v).description());
    }
    state.push_back(*value);
  }
  return state;
}

std::string write_state(const NamedRules& named, std::span<const Value> state) {
  std::string text;
  for (std::size_t v = 0; v < state.size(); ++v) {
    text.append(v == 0 ? "" : " ").append(named.domain_of(v).values()[state[v]]);
  }
  return text;
}

void check_value_count(const NamedRules& named, std::size_t count) {
  const std::size_t variables = named.tested.variables();
  if (count == variables) return;
  definitions::refuse("a state of {} has {}, and this one has {}", named.name,
                      count_of(variables, "value"), count);
}

}  // namespace loyd::rules
