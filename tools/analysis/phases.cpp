#include "tools/analysis/phases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/base/split.hpp"
#include "engine/domains/tiles/suboptimal/reduction.hpp"
#include "tools/io/boards/board_reader.hpp"

namespace loyd::analysis {
namespace {

/// The items are trimmed, and none is empty.
std::vector<std::string_view> items_of(std::string_view list, char separator) {
  std::vector<std::string_view> pieces = split_at(list, separator);
  for (std::string_view& piece : pieces) piece = text::trimmed(piece);
  std::erase(pieces, "");
  return pieces;
}

/// Removes the outer one of the lines [begin, end) that is farther from `home`, and returns it.
int remove_line(int& begin, int& end, int home) {
  return home - begin >= end - 1 - home ? begin++ : --end;
}

std::vector<Phase> phases_by_lines(PhaseMethod method, const Arrangement& goal) {
  const Size size = goal.size;
  const auto blank = std::ranges::find(goal.numbers, 0);
  const int home = blank == goal.numbers.end() ? size.cells() - 1 : blank - goal.numbers.begin();
  const bool takes_rows = method != PhaseMethod::columns;
  const bool takes_columns = method != PhaseMethod::rows;
  std::vector<Phase> phases;
  tiles::Area rest{0, 0, size.height, size.width};
  for (int count = 1;
       (!takes_rows || rest.size().height > 2) && (!takes_columns || rest.size().width > 2);
       ++count) {
    Phase phase{fmt::format("fringe {}", count), goal};
    const int row = takes_rows ? remove_line(rest.top, rest.bottom, size.row(home)) : 0;
    const int column = takes_columns ? remove_line(rest.left, rest.right, size.column(home)) : 0;
    if (!takes_columns) phase.name = fmt::format("row {}", row + 1);
    if (!takes_rows) phase.name = fmt::format("column {}", column + 1);
    for (int y = rest.top; y < rest.bottom; ++y) {
      std::fill_n(&phase.goal.numbers[(y * size.width) + rest.left], rest.size().width, kAnyTile);
    }
    // A partial goal may have no tile in this line.
    const auto is_open = [](Tile number) { return number == kAnyTile; };
    const bool is_new = phases.empty() ? !std::ranges::all_of(phase.goal.numbers, is_open)
                                       : phase.goal != phases.back().goal;
    if (is_new) phases.push_back(std::move(phase));
  }
  if (phases.empty() || phases.back().goal != goal) {
    phases.push_back({fmt::format("last {}", rest.size().to_string()), goal});
  }
  return phases;
}

std::vector<Phase> listed_phases(std::span<const Goal> goals, const Arrangement& whole) {
  std::vector<Phase> phases;
  for (const Goal& goal : goals) {
    Phase phase{goal.size() ? fmt::format("phase {}", phases.size() + 1) : goal.to_string(),
                goal.arrangement(whole.size)};
    for (int cell = 0; Tile& number : phase.goal.numbers) {
      const Tile earlier = phases.empty() ? 0 : phases.back().goal.numbers[cell];
      if (number == kAnyTile && earlier != 0) number = earlier;
      if (number != 0 && number != kAnyTile && !accepts(whole.numbers[cell], number)) {
        text::refuse_input("--phases: {} puts tile {} in row {}, column {}, where the goal has {}",
                           phase.name, number, whole.size.row(cell) + 1,
                           whole.size.column(cell) + 1, whole.numbers[cell]);
      }
      ++cell;
    }
    phases.push_back(std::move(phase));
  }
  if (!std::ranges::equal(whole.numbers, phases.back().goal.numbers, accepts))
    phases.push_back({"the rest", whole});
  return phases;
}

}  // namespace

std::string_view phase_method_name(PhaseMethod method) {
  return std::array{"auto", "rows", "columns", "fringes", "listed"}[static_cast<int>(method)];
}

PhaseChoice PhaseChoice::parse(std::span<const std::string> texts, std::optional<Size> size) {
  for (const PhaseMethod method :
       {PhaseMethod::automatic, PhaseMethod::rows, PhaseMethod::columns, PhaseMethod::fringes}) {
    if (texts.empty() || (texts.size() == 1 && texts[0] == phase_method_name(method)))
      return {method};
  }
  PhaseChoice choice{PhaseMethod::listed};
  for (const std::string& list : texts) {
    const bool has_only_names = std::ranges::all_of(
        items_of(list, ','), [](auto name) { return Goal::named(name).has_value(); });
    for (const std::string_view goal : items_of(list, has_only_names ? ',' : ';')) {
      choice.goals.push_back(io::parse_goal(
          goal, size, "--phases takes auto, rows, columns, fringes or goals; a goal is"));
    }
  }
  if (choice.goals.empty()) text::refuse_input("--phases names no phase");
  return choice;
}

std::vector<Phase> phases_of(const PhaseChoice& choice, const Arrangement& goal) {
  return choice.method == PhaseMethod::listed ? listed_phases(choice.goals, goal)
                                              : phases_by_lines(choice.method, goal);
}

}  // namespace loyd::analysis
