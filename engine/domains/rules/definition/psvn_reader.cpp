#include "engine/domains/rules/definition/psvn_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/base/count_of.hpp"
#include "engine/base/utf8.hpp"
#include "engine/domains/definition_text.hpp"
#include "engine/domains/rules/definition/rule_builder.hpp"
#include "engine/domains/rules/definition/tokens.hpp"

namespace loyd::rules {
namespace {

using definitions::excerpt;
using definitions::refuse_at;

constexpr std::size_t kMaxNameBytes = 200;
constexpr std::size_t kMaxDeclaredDomains = 1024;

/// Whether the name is `K`, for the values 0 to K-1, or `KN`, for 1 to K.
bool is_numeric_domain(std::string_view name) {
  if (name.ends_with('N') || name.ends_with('n')) name.remove_suffix(1);
  return is_integer(name);
}

/// A name is printed in solutions and states, so it must be plain text.
std::string_view checked_name(const Token& token, std::string_view what) {
  if (token.text.size() > kMaxNameBytes) {
    refuse_at(token.line, "the {} {} is longer than {} bytes", what, excerpt(token.text),
              kMaxNameBytes);
  }
  if (definitions::printable(token.text) != token.text) {
    refuse_at(token.line, "the {} {} is not printable UTF-8 text", what, excerpt(token.text));
  }
  return token.text;
}

int checked_number(const Token& token, std::string_view what, int least, int most) {
  if (token.text.empty()) refuse_at(token.line, "the definition ends before the {}", what);
  const std::optional<int> number =
      definitions::number_of(token.text.substr(token.text.starts_with('+') ? 1 : 0), most);
  if (!number || *number < least) {
    refuse_at(token.line, "the {} must be a whole number from {} to {}, and not {}", what, least,
              most, excerpt(token.text));
  }
  return *number;
}

/// Whether the token is on this line, and is no keyword.
bool is_word_on_line(const Token& token, std::size_t line) {
  return !token.text.empty() && token.line == line && !token.is_keyword();
}

class PsvnReader {
 public:
  explicit PsvnReader(std::string_view text) : tokens_(text) {}

  NamedRules read() && {
    while (tokens_.peek().is("DOMAIN")) read_item(&PsvnReader::read_domain);
    read_item(&PsvnReader::read_variables);
    named_.assumed = named_.tested;
    while (!tokens_.at_end()) {
      read_item(tokens_.peek().is("GOAL") ? &PsvnReader::read_goal : &PsvnReader::read_rule);
    }
    if (named_.tested.goals.empty()) refuse_at(tokens_.peek().line, "the definition has no GOAL");
    if (named_.assumed->rules == named_.tested.rules &&
        named_.assumed->goals == named_.tested.goals) {
      named_.assumed.reset();
    }
    named_.digest = named_.tested.digest();
    named_.value_separators = kListPunctuation;
    for (const NamedDomain& domain : named_.domains) {
      for (const std::string& value : domain.values())
        remove_marks_of(value, named_.value_separators);
    }
    return std::move(named_);
  }

 private:
  /// PSVN ignores the ends of lines, so a list of the wrong length often fails only in the next
  /// item. The error then names the list that did not end with its line.
  void read_item(void (PsvnReader::*reader)()) {
    const std::optional<definitions::LineError> earlier =
        std::exchange(likely_earlier_error_, std::nullopt);
    try {
      (this->*reader)();
    } catch (const definitions::LineError&) {
      if (earlier) refuse_at(earlier->line, "{}", earlier->what());
      if (likely_earlier_error_)
        refuse_at(likely_earlier_error_->line, "{}", likely_earlier_error_->what());
      throw;
    }
  }

  /// Takes `count` tokens. The other arguments word an error: "the OWNER has 3 NOUNs".
  std::vector<Token> take_list(std::size_t count, std::string_view owner, std::string_view noun) {
    const std::size_t line = tokens_.peek().line;
    const auto cause = [&](std::size_t found) {
      return fmt::format("the {} has {}, and needs {}", owner, count_of(found, noun), count);
    };
    std::vector<Token> list;
    while (list.size() < count && !tokens_.at_end() && !ends_list(tokens_.peek(), noun)) {
      list.push_back(tokens_.take());
    }
    const std::size_t on_first_line = std::ranges::count(list, line, &Token::line);
    if (list.size() < count) {
      refuse_at(line, "{}", cause(tokens_.peek().is("=>") ? on_first_line : list.size()));
    }
    const std::size_t last_line = list.back().line;
    if (last_line != line) {
      if (has_word_on_line(last_line) || on_first_line + 1 == count)
        likely_earlier_error_.emplace(line, cause(on_first_line));
    } else if (has_word_on_line(line) && (noun == "test" || !has_arrow_on_line(line))) {
      std::size_t found = count;
      for (Tokens ahead = tokens_; is_word_on_line(ahead.peek(), line); ahead.take()) ++found;
      likely_earlier_error_.emplace(line, cause(found));
    }
    return list;
  }

  /// A keyword may be the name of a value or a domain, as it may in PSVN.
  [[nodiscard]] bool ends_list(const Token& token, std::string_view noun) const {
    if (token.is("=>")) return true;
    if (noun == "value" || !token.is_keyword()) return false;
    if (noun == "domain") return !declared_.contains(case_folded(token.text));
    return std::ranges::none_of(named_.domains, [&](const NamedDomain& domain) {
      return domain.find(token.text).has_value();
    });
  }

  void read_domain() {
    tokens_.take();
    const Token name = tokens_.take();
    if (name.text.empty()) refuse_at(name.line, "DOMAIN needs a name, a size and the values");
    if (is_numeric_domain(name.text)) {
      refuse_at(name.line, "DOMAIN needs a name, and {} stands for a range of numbers",
                excerpt(name.text));
    }
    if (declared_.size() == kMaxDeclaredDomains) {
      refuse_at(name.line, "a definition may have at most {} domains", kMaxDeclaredDomains);
    }
    NamedDomain domain(checked_name(name, "domain"));
    const int size = checked_number(tokens_.take(), "size of a domain", 1, kMaxValues);
    for (const Token& value : take_list(size, "domain", "value")) {
      if (value.text == "-" || is_starred(value.text)) {
        refuse_at(value.line, "{} cannot be a value, because it has a meaning in rules",
                  excerpt(value.text));
      }
      if (!domain.add(checked_name(value, "value"))) {
        refuse_at(value.line, "the domain has the value {} twice", excerpt(value.text));
      }
    }
    if (!declared_.emplace(case_folded(name.text), std::move(domain)).second) {
      refuse_at(name.line, "the domain {} is defined twice", excerpt(name.text));
    }
  }

  [[nodiscard]] NamedDomain domain_named(const Token& name) const {
    if (!is_numeric_domain(name.text)) {
      const auto declared = declared_.find(case_folded(name.text));
      if (declared == declared_.end()) {
        refuse_at(name.line, "{} is neither a size nor the name of a DOMAIN", excerpt(name.text));
      }
      return declared->second;
    }
    const int first = is_integer(name.text) ? 0 : 1;
    const Token digits{name.text.substr(0, name.text.size() - first), name.line};
    const int size = checked_number(digits, "size of a domain", 1, kMaxValues);
    NamedDomain domain(fmt::format("{}{}", size, first == 1 ? "N" : ""));
    for (int value = 0; value < size; ++value) domain.add(std::to_string(first + value));
    return domain;
  }

  void read_variables() {
    const int count = checked_number(tokens_.take(), "number of variables", 1, kMaxVariables);
    for (const Token& name : take_list(count, "list of variables", "domain")) {
      NamedDomain domain = domain_named(name);
      named_.tested.domain_sizes.push_back(domain.values().size());
      const auto [number, is_new] =
          domain_numbers_.emplace(case_folded(domain.name()), named_.domains.size());
      if (is_new) named_.domains.push_back(std::move(domain));
      named_.tested.domains.push_back(number->second);
    }
  }

  void read_goal() {
    tokens_.take();
    add_written_goal(named_, take_list(named_.tested.variables(), "goal", "test"));
  }

  void read_rule() {
    const Token first = tokens_.peek();
    if (first.is("DOMAIN") && ends_list(first, "test")) {
      refuse_at(first.line, "a DOMAIN must come before the number of variables");
    }
    const std::vector<Token> tests = take_list(named_.tested.variables(), "rule", "test");
    if (!tokens_.peek().is("=>")) {
      if (!has_arrow_on_line(tests.back().line)) likely_earlier_error_.reset();
      refuse_at(first.line, "the rule needs => after its tests, with spaces around it");
    }
    tokens_.take();
    likely_earlier_error_.reset();
    const std::vector<Token> actions = take_list(named_.tested.variables(), "rule", "action");
    std::optional<std::string> label;
    std::optional<int> cost;
    while (tokens_.peek().is("LABEL") || tokens_.peek().is("COST")) {
      const Token keyword = tokens_.take();
      if (keyword.is("COST") ? cost.has_value() : label.has_value()) {
        refuse_at(keyword.line, "the rule has a second {}", case_folded(keyword.text));
      }
      if (keyword.is("COST")) {
        cost = read_cost(keyword);
      } else {
        label = read_label(keyword);
      }
    }
    ++written_rules_;
    add_written_rule(named_, tests, actions, label.value_or(fmt::format("rule_{}", written_rules_)),
                     cost.value_or(1));
  }

  int read_cost(const Token& keyword) {
    const Token number = tokens_.take();
    const int cost = checked_number({number.text, keyword.line}, "cost", 0, kMaxRuleCost);
    if (has_word_on_line(number.line) && !has_arrow_on_line(number.line)) {
      likely_earlier_error_.emplace(number.line,
                                    excerpt(tokens_.peek().text) + " follows the end of the rule");
    }
    return cost;
  }

  std::string_view read_label(const Token& keyword) {
    if (tokens_.at_end()) refuse_at(keyword.line, "LABEL needs a name");
    const Token name = tokens_.take();
    if (name.line != keyword.line ||
        (has_word_on_line(name.line) && !has_arrow_on_line(name.line))) {
      likely_earlier_error_.emplace(keyword.line, "LABEL needs a name of one word");
    }
    return checked_name(name, "label");
  }

  [[nodiscard]] bool has_word_on_line(std::size_t line) const {
    return is_word_on_line(tokens_.peek(), line);
  }

  [[nodiscard]] bool has_arrow_on_line(std::size_t line) const {
    for (Tokens ahead = tokens_; !ahead.at_end() && ahead.peek().line == line;) {
      if (ahead.take().is("=>")) return true;
    }
    return false;
  }

  Tokens tokens_;
  NamedRules named_;
  std::unordered_map<std::string, NamedDomain> declared_;
  std::unordered_map<std::string, std::size_t> domain_numbers_;
  std::size_t written_rules_ = 0;
  std::optional<definitions::LineError> likely_earlier_error_;
};

}  // namespace

NamedRules read_psvn(std::string_view text, const std::string& origin) {
  try {
    if (text.size() > definitions::kMaxDefinitionBytes) {
      definitions::refuse("a definition may have at most {} MiB",
                          definitions::kMaxDefinitionBytes >> 20);
    }
    NamedRules named = PsvnReader(as_text(text)).read();
    named.name = definitions::printable(std::filesystem::path(origin).filename().string());
    return named;
  } catch (const Error& error) {
    const std::size_t line = definitions::line_of(error, 0);
    definitions::refuse("{}{}: {}", definitions::printable(origin),
                        line == 0 ? "" : fmt::format(", line {}", line), error.what());
  }
}

bool starts_like_psvn(std::string_view text) {
  const Token first = Tokens(text).peek();
  return first.is("DOMAIN") || is_integer(first.text);
}

}  // namespace loyd::rules
