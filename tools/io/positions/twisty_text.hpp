// Internal. Twisty puzzles, positions and moves, from text and to text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/twisty/twisty_puzzle.hpp"

namespace loyd::io {

/// `name` is that of a built-in puzzle, or else of a definition file. Throws Fault::input.
[[nodiscard]] TwistyPuzzle load_puzzle(const std::string& name, const TwistyRules& rules);

[[nodiscard]] std::optional<TurnMetric> turn_metric_named(std::string_view name);
/// The names in a list such as "U,R,F2". Throws Fault::input if there are none.
[[nodiscard]] std::vector<std::string> split_generators(std::string_view list);

/// The fields with which a record names the puzzle: `puzzle`, `metric` and any `generators`.
[[nodiscard]] nlohmann::ordered_json puzzle_fields(const TwistyPuzzle& puzzle);
/// The same in words, as in "Cube3, htm, generators U R".
[[nodiscard]] std::string puzzle_text(const TwistyPuzzle& puzzle);

/// The names of the moves, with spaces between them.
[[nodiscard]] std::string moves_text(const TwistyPuzzle& puzzle,
                                     std::span<const std::uint16_t> moves);
/// The position's scramble, or if it has none, a scramble block with the name `id`. The text does
/// not end with a newline.
[[nodiscard]] std::string position_text(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                                        std::string_view id = "position");

}  // namespace loyd::io
