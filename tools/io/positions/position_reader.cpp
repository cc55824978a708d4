#include "tools/io/positions/position_reader.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/base/split.hpp"
#include "engine/domains/rules/definition/named_rules.hpp"
#include "engine/domains/rules/definition/tokens.hpp"
#include "tools/io/positions/puzzle_text.hpp"

namespace loyd::io {
namespace {

/// A request gives a state as text, or as a list of its values.
RuleState state_in_request(const nlohmann::json& start, const RulePuzzle& puzzle) {
  if (start.is_string()) return puzzle.state(start.get<std::string>());
  if (!start.is_array()) {
    text::refuse_input(
        R"(a request needs the field "start" with the values, as in {{"start": "1 0"}})");
  }
  std::string values;
  for (const nlohmann::json& value : start) {
    (values += value.is_string() ? value.get<std::string>() : value.dump()) += ' ';
  }
  return puzzle.state(values);
}

/// Takes a first word such as "7." or "hard:" off the line, and returns it without its mark.
std::string_view take_state_id(std::string_view& line, const RulePuzzle& puzzle) {
  std::string_view rest = line;
  const std::string_view word = text::take_word(rest);
  const auto ends_alike = [&](const std::string& value) { return value.back() == word.back(); };
  if (word.size() < 2 || (word.back() != ':' && word.back() != '.') ||
      std::ranges::any_of(puzzle.value_names(0), ends_alike)) {
    return {};
  }
  line = rest;
  return word.substr(0, word.size() - 1);
}

}  // namespace

PositionReader::PositionReader(std::istream& in, const std::string& name, ReadOptions options)
    : name_(name), options_(std::move(options)), file_(in, name, options_.streamed) {
  if (const TwistyPuzzle* const twisty = options_.puzzle->twisty()) starts_.emplace(*twisty);
}

std::optional<BoardEntry> PositionReader::next() {
  while (ready_.empty() && !ended_) read_line();
  if (ready_.empty()) return std::nullopt;
  BoardEntry entry = std::move(ready_.front());
  ready_.pop_front();
  return entry;
}

/// `starts_` counts lines, so it gets an empty line in place of each line that is not for it.
void PositionReader::read_line() {
  std::optional<std::string_view> line;
  try {
    line = file_.next();
  } catch (const text::LineError& error) {
    add_entry(error.line()).error = error.cause();
    line = "";
  }
  ended_ = !line;
  if (ended_) return starts_ ? add(starts_->finish()) : void();
  if (text::trimmed(*line).starts_with("```")) line = "";  // A fence of Markdown.
  if (text::trimmed(*line).starts_with('{')) {
    BoardEntry& entry = add_entry(file_.line());
    try {
      read_request(*std::exchange(line, ""), entry);
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      entry.error = error.what();
    }
  }
  starts_ ? add(starts_->feed(*line)) : read_state(*line);
}

void PositionReader::read_state(std::string_view line) {
  const RulePuzzle& puzzle = *options_.puzzle->rule_set();
  if (text::trimmed(line).starts_with(';') ||
      rules::list_items(line, puzzle.named().value_separators).empty()) {
    return;
  }
  BoardEntry& entry = add_entry(file_.line());
  entry.id = take_state_id(line, puzzle);
  try {
    entry.position = puzzle.state(line);
  } catch (const Error& error) {
    if (error.fault() != Fault::input) throw;
    entry.error = error.what();
  }
}

void PositionReader::read_request(std::string_view line, BoardEntry& entry) const {
  constexpr int kMaxDepth = 32;
  const auto limit_depth = [](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > kMaxDepth) text::refuse_input("the JSON is nested too deeply");
    return true;
  };
  const auto request = nlohmann::json::parse(line, limit_depth, /*allow_exceptions=*/false);
  if (!request.is_object()) {
    text::refuse_input("a JSON request must be one object on one line, and this is not valid JSON");
  }
  if (const auto id = request.find("id"); id != request.end() && !id->is_null()) {
    entry.id = id->is_string() ? id->get<std::string>() : id->dump();
  }
  const nlohmann::json own = puzzle_fields(*options_.puzzle);
  for (const auto& field : request.items()) {
    if (own.contains(field.key()) && own[field.key()] == field.value()) continue;
    entry.request.read(field.key(), field.value(), request.contains("status"));
  }
  if (entry.request.known_tiles) text::refuse_input("known_tiles is for sliding-tile boards");
  const nlohmann::json start = request.value("start", nlohmann::json());
  if (const RulePuzzle* const rule_set = options_.puzzle->rule_set()) {
    entry.position = state_in_request(start, *rule_set);
    return;
  }
  if (!start.is_string()) {
    text::refuse_input(R"(a request needs the field "start" with text, as in {{"start": "R U"}})");
  }
  auto [puzzle, position] = parse_position(start.get<std::string>(), *options_.puzzle->twisty());
  entry.puzzle = std::move(puzzle);
  entry.position = std::move(position);
}

void PositionReader::add(std::vector<twisty::Start> starts) {
  for (twisty::Start& start : starts) {
    BoardEntry& entry = add_entry(start.line);
    entry.id = std::move(start.id);
    entry.error = std::move(start.error);
    if (start.puzzle) entry.puzzle = std::move(start.puzzle);
    if (entry.error.empty()) entry.position = std::move(start.position);
    for (const std::string& note : start.notes) {
      if (options_.on_note) options_.on_note(fmt::format("{}: {}", entry.place, note));
    }
  }
}

BoardEntry& PositionReader::add_entry(std::uint64_t line) {
  BoardEntry& entry = ready_.emplace_back(options_.empty_entry());
  entry.place = fmt::format("{}, line {}", name_, line);
  return entry;
}

solver::TwistyProblem parse_position(std::string_view text, const TwistyPuzzle& puzzle) {
  twisty::StartReader reader(puzzle);
  std::vector<twisty::Start> starts;
  for (const std::string_view line : split_at(text, '\n')) {
    std::ranges::move(reader.feed(line), std::back_inserter(starts));
  }
  std::ranges::move(reader.finish(), std::back_inserter(starts));
  if (starts.empty()) return {puzzle, puzzle.position("")};
  twisty::Start& start = starts.front();
  if (!start.error.empty()) text::refuse_input("{}", start.error);
  if (starts.size() > 1) text::refuse_input("it holds more than one position");
  return {start.puzzle.value_or(puzzle), std::move(start.position)};
}

}  // namespace loyd::io
