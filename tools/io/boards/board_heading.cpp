#include "tools/io/boards/board_heading.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

/// Gives the words of `tokens` in lower case. "goal_state" and "blank-first" are two words each.
std::vector<std::string> words_in(const BoardLine& line, Tokens tokens) {
  std::vector<std::string> words;
  for (const Token& token : tokens) {
    const std::string text = text::lower_case(text::trimmed(line.text(token), ".*-_"));
    if (!token.is_word() && text != "blank") continue;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
      end = std::min(text.size(), text.find_first_of("_-", begin));
      words.push_back(text.substr(begin, end - begin));
    }
  }
  return words;
}

std::optional<Goal> standard_goal_in(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool two_words = words[i] == "blank" && i + 1 < words.size();
    std::optional<Goal> goal = Goal::named(two_words ? "blank-" + words[i + 1] : words[i]);
    if (goal && goal->is_complete()) return goal;
  }
  return std::nullopt;
}

/// The names of partial goals are common words, so they count only right after the word "goal".
std::optional<Goal> goal_after_keyword(std::string_view line) {
  constexpr std::string_view kKeyword = "goal";
  line.remove_prefix(text::lower_case(line).find(kKeyword) + kKeyword.size());
  return goal_named(text::trimmed(line, " \t:=()"));
}

}  // namespace

Heading::Heading(const BoardLine& line) {
  if (line.word_count() == 0) return;
  std::vector<std::string> words = words_in(line, line.tokens());
  const auto has = [&](std::string_view keywords) {
    return std::ranges::any_of(words,
                               [&](const auto& word) { return text::is_among(word, keywords); });
  };
  positions = has("positions");
  cell_of_tile = positions && has("each") && has("tile");

  // "snail" could be a board's name, so it counts only after the board or beside the word goal.
  const Tokens after_board =
      line.width() >= 4 ? Tokens(line.cells().end(), line.tokens().end()) : Tokens();
  const auto goal_words = has("goal target") ? words : words_in(line, after_board);
  named_goal = standard_goal_in(goal_words);
  if (has("goal") && !named_goal) named_goal = goal_after_keyword(line.text());
  for (const std::string& word : has("metric") ? words : words_in(line, after_board)) {
    if (metric.empty() && metric_named(word)) metric = word;
  }
  const bool assigns = line.width() < 4 && line.text().find_first_of(":=") != std::string::npos;
  if (metric.empty() && assigns && words.size() > 1 && words[0] == "metric") metric = words[1];

  const bool noun = has("array np.array state board position configuration");
  constexpr std::string_view kFillers =
      "state board position positions configuration grid the is for of each tile tiles np.array "
      "array int";
  std::erase_if(words, [&](const std::string& word) { return text::is_among(word, kFillers); });
  if (words.empty()) {
    generic = noun && !text::has_digit(line.label()) && line.width() != 1;
    return;
  }
  start = words.size() == 1 && text::is_among(words[0], "start starting initial init");
  if (!text::is_among(words[0], "goal target") &&
      !(noun && text::is_among(words[0], "final end solved"))) {
    return;
  }
  unknown_goal = assigns && !named_goal && words.size() > 1;
  goal = words.size() == 1 || (line.width() < 4 && named_goal) || unknown_goal;
}

bool is_statement(std::string_view text) {
  const std::size_t end = std::min(text.size(), text.find_first_of(" \t:="));
  const std::string subject = text::lower_case(text.substr(0, end));
  const std::string_view name = text::trimmed(text.substr(end), " \t:=");
  if (subject == "lock")
    return text::has_digit(name) && text::trimmed(name, "0123456789 ,-").empty();
  return (subject == "goal" && goal_named(name)) || (subject == "metric" && metric_named(name));
}

std::optional<Goal> goal_named(std::string_view text) {
  std::string name = text::lower_case(text::trimmed(text));
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '_'; }, '-');
  return Goal::named(name);
}

std::optional<Metric> metric_named(std::string_view text) {
  for (const Metric metric : {Metric::stm, Metric::mtm}) {
    if (text::lower_case(text::trimmed(text)) == metric_name(metric)) return metric;
  }
  return std::nullopt;
}

std::optional<Metric> parse_metric(std::string_view text) {
  if (text.empty() || metric_named(text)) return metric_named(text);
  text::refuse_input("{} is not a metric; use stm or mtm", text::in_quotes(text));
}

Goal goal_of(Arrangement arrangement) {
  for (const Goal goal :
       {Goal::Standard::blank_last, Goal::Standard::blank_first, Goal::Standard::snail}) {
    if (goal.arrangement(arrangement.size) == arrangement) return goal;
  }
  return Goal(std::move(arrangement));
}

}  // namespace loyd::io
