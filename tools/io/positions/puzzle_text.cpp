#include "tools/io/positions/puzzle_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "engine/base/input_file.hpp"
#include "engine/domains/rules/definition/built_in.hpp"
#include "engine/domains/rules/definition/psvn_reader.hpp"
#include "engine/domains/twisty/definition/scramble_writer.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

bool holds_rules(const text::TextFile& file, std::string_view definition) {
  if (file.has_extension(".tws") || file.has_extension(".def")) return false;
  return file.has_extension(".psvn") || rules::starts_like_psvn(definition);
}

RulePuzzle parse_rule_set(std::string_view definition, const std::string& name,
                          const TwistyRules& rules) {
  if (!rules.generators.empty()) refuse_turn_option("--generators");
  if (rules.metric != TurnMetric::htm) refuse_turn_option("--metric");
  return RulePuzzle::parse(definition, name);
}

}  // namespace

solver::AnyPuzzle load_puzzle(const std::string& name, const TwistyRules& rules) {
  const std::vector<std::string> built_in = TwistyPuzzle::built_in_names();
  if (std::ranges::count(built_in, name) > 0) return TwistyPuzzle::load(name, rules);
  if (const std::optional<std::string> generated = rules::built_in_definition(name)) {
    return parse_rule_set(*generated, name, rules);
  }
  if (std::error_code unknown; !std::filesystem::exists(name, unknown) && !unknown) {
    text::refuse_input("the puzzle {} is neither a file nor one of {}", text::in_quotes(name),
                       built_in_puzzle_names());
  }
  std::ifstream in = open_input(name);
  text::TextFile file(in, name, /*streamed=*/false);
  std::string definition;
  // The parser refuses a text that is too long, so the rest of such a file is left unread.
  while (definition.size() <= definitions::kMaxDefinitionBytes) {
    const std::optional<std::string_view> line = file.next();
    if (!line) break;
    (definition += *line) += '\n';
  }
  if (holds_rules(file, definition)) return parse_rule_set(definition, name, rules);
  return TwistyPuzzle::parse(definition, name, rules);
}

std::string built_in_puzzle_names() {
  return fmt::format("{}, {}", fmt::join(TwistyPuzzle::built_in_names(), ", "),
                     fmt::join(RulePuzzle::built_in_names(), ", "));
}

void refuse_turn_option(std::string_view option) {
  text::refuse_input(
      "{} cannot go with a rule set, whose definition gives its moves and their costs", option);
}

std::optional<TurnMetric> turn_metric_named(std::string_view name) {
  for (const TurnMetric metric : {TurnMetric::htm, TurnMetric::qtm}) {
    if (text::lower_case(name) == solver::turn_metric_name(metric)) return metric;
  }
  return std::nullopt;
}

std::vector<std::string> split_generators(std::string_view list) {
  std::string spaced(list);
  std::ranges::replace(spaced, ',', ' ');
  std::vector<std::string> names;
  for (std::string_view rest = spaced; !text::trimmed(rest).empty();) {
    names.emplace_back(text::take_word(rest));
  }
  if (names.empty()) text::refuse_input("the list of generators is empty; name moves, as in U,R");
  return names;
}

nlohmann::ordered_json puzzle_fields(const solver::AnyPuzzle& puzzle) {
  if (puzzle.twisty() == nullptr) return {{"puzzle", puzzle.name()}};
  const TwistyRules& rules = puzzle.twisty()->rules();
  nlohmann::ordered_json fields{{"puzzle", puzzle.name()},
                                {"metric", solver::turn_metric_name(rules.metric)}};
  if (!rules.generators.empty()) fields["generators"] = rules.generators;
  return fields;
}

std::string puzzle_text(const solver::AnyPuzzle& puzzle) {
  if (puzzle.twisty() == nullptr) return puzzle.name();
  const TwistyRules& rules = puzzle.twisty()->rules();
  return fmt::format("{}, {}{}{}", puzzle.name(), solver::turn_metric_name(rules.metric),
                     rules.generators.empty() ? "" : ", generators ",
                     fmt::join(rules.generators, " "));
}

std::string moves_text(const solver::AnyPuzzle& puzzle, std::span<const std::uint16_t> moves) {
  return fmt::format("{}", fmt::join(puzzle.names_of(moves), " "));
}

std::string position_text(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                          std::string_view id) {
  if (position.scramble) return moves_text(puzzle, *position.scramble);
  std::string block = twisty::scramble_block(puzzle.named(), position.stickers, id);
  block.pop_back();
  return block;
}

std::string start_text(const solver::Problem& problem) {
  if (const auto* const board = std::get_if<Board>(&problem)) return board->to_string();
  if (const auto* const twisty = std::get_if<solver::TwistyProblem>(&problem)) {
    return position_text(twisty->puzzle, twisty->position);
  }
  const auto& [puzzle, state] = std::get<solver::RuleProblem>(problem);
  return puzzle.state_text(state);
}

}  // namespace loyd::io
