// Internal. Twisty puzzles and rule sets, with their positions and moves, from text and to text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/solver/problem.hpp"

namespace loyd::io {

/// `name` is that of a built-in puzzle, or else of a definition file. A file's extension gives its
/// format, or else its first word does. Only a twisty puzzle takes `rules`. Throws Fault::input.
[[nodiscard]] solver::AnyPuzzle load_puzzle(const std::string& name, const TwistyRules& rules = {});
/// All the names, with commas between them.
[[nodiscard]] std::string built_in_puzzle_names();
/// Throws Fault::input, with the reason why a rule set takes neither a metric nor generators.
[[noreturn]] void refuse_turn_option(std::string_view option);

[[nodiscard]] std::optional<TurnMetric> turn_metric_named(std::string_view name);
/// The names in a list such as "U,R,F2". Throws Fault::input if there are none.
[[nodiscard]] std::vector<std::string> split_generators(std::string_view list);

/// The fields with which a record names the puzzle: `puzzle`, and for a twisty puzzle `metric` and
/// any `generators`.
[[nodiscard]] nlohmann::ordered_json puzzle_fields(const solver::AnyPuzzle& puzzle);
/// The same in words, as in "Cube3, htm, generators U R".
[[nodiscard]] std::string puzzle_text(const solver::AnyPuzzle& puzzle);

/// The names of the moves, with spaces between them.
[[nodiscard]] std::string moves_text(const solver::AnyPuzzle& puzzle,
                                     std::span<const std::uint16_t> moves);
/// The position's scramble, or if it has none, a scramble block with the name `id`. The text does
/// not end with a newline.
[[nodiscard]] std::string position_text(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                                        std::string_view id = "position");
/// The board, position or state of a problem, in a form that `solve` reads.
[[nodiscard]] std::string start_text(const solver::Problem& problem);

}  // namespace loyd::io
