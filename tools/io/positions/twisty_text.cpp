#include "tools/io/positions/twisty_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "engine/base/input_file.hpp"
#include "engine/domains/twisty/definition/scramble_writer.hpp"
#include "tools/solver/problem.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

TwistyPuzzle load_puzzle(const std::string& name, const TwistyRules& rules) {
  const std::vector<std::string> built_in = TwistyPuzzle::built_in_names();
  if (std::ranges::count(built_in, name) > 0) return TwistyPuzzle::load(name, rules);
  if (std::error_code unknown; !std::filesystem::exists(name, unknown) && !unknown) {
    text::refuse_input("the puzzle {} is neither a file nor one of {}", text::in_quotes(name),
                       fmt::join(built_in, ", "));
  }
  std::ifstream in = open_input(name);
  text::TextFile file(in, name, /*streamed=*/false);
  std::string definition;
  // The parser refuses a text that is too long, so the rest of such a file is left unread.
  while (definition.size() <= twisty::kMaxDefinitionBytes) {
    const std::optional<std::string_view> line = file.next();
    if (!line) break;
    (definition += *line) += '\n';
  }
  return TwistyPuzzle::parse(definition, name, rules);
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

nlohmann::ordered_json puzzle_fields(const TwistyPuzzle& puzzle) {
  const TwistyRules& rules = puzzle.rules();
  nlohmann::ordered_json fields{{"puzzle", puzzle.name()},
                                {"metric", solver::turn_metric_name(rules.metric)}};
  if (!rules.generators.empty()) fields["generators"] = rules.generators;
  return fields;
}

std::string puzzle_text(const TwistyPuzzle& puzzle) {
  const TwistyRules& rules = puzzle.rules();
  return fmt::format("{}, {}{}{}", puzzle.name(), solver::turn_metric_name(rules.metric),
                     rules.generators.empty() ? "" : ", generators ",
                     fmt::join(rules.generators, " "));
}

std::string moves_text(const TwistyPuzzle& puzzle, std::span<const std::uint16_t> moves) {
  return fmt::format("{}", fmt::join(puzzle.names_of(moves), " "));
}

std::string position_text(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                          std::string_view id) {
  if (position.scramble) return moves_text(puzzle, *position.scramble);
  std::string block = twisty::scramble_block(puzzle.named(), position.stickers, id);
  block.pop_back();
  return block;
}

}  // namespace loyd::io
