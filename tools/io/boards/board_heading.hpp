// Internal. What the words of a line say about boards, goals and the metric.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/domains/tiles/goal.hpp"
#include "tools/io/boards/board_line.hpp"

namespace loyd::io {

struct Heading {
  bool start = false;         ///< As in "Initial state:". The board's goal is likely to follow.
  bool generic = false;       ///< As in "board =". Such words are no name.
  bool goal = false;          ///< As in "Goal:". The board on this line or below it is a goal.
  bool positions = false;     ///< The word "positions" occurs.
  bool cell_of_tile = false;  ///< As in "Positions for each tile:". Entry t is the cell of tile t.
  std::optional<Goal> named_goal;  ///< The line states this goal by its name.
  bool unknown_goal = false;       ///< Other words stand where the name of a goal should.
  std::string metric;              ///< The line gives this word as the name of a metric.

  explicit Heading(const BoardLine& line);
};

/// Whether `text` is "goal: NAME", "lock: TILES" or "metric: NAME", and nothing else.
[[nodiscard]] bool is_statement(std::string_view text);

/// Reads "blank-first", "Blank first" and so on.
[[nodiscard]] std::optional<Goal> goal_named(std::string_view text);
/// Reads "stm" or "mtm", in either case.
[[nodiscard]] std::optional<Metric> metric_named(std::string_view text);
/// Does the same, but throws Fault::input for any other text that is not empty.
[[nodiscard]] std::optional<Metric> parse_metric(std::string_view text);
/// Gives the standard goal that has this arrangement, or else the arrangement. Throws Fault::input.
[[nodiscard]] Goal goal_of(Arrangement arrangement);

}  // namespace loyd::io
