#include "tools/cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "tools/io/positions/puzzle_text.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::cli {
namespace {

/// The options, of any command, that have a meaning only for boards.
constexpr std::array kBoardOptions{"--size", "--goal",    "--moves",     "--run-length",
                                   "--show", "--analyze", "--partition", "--catalogue",
                                   "--lock", "--phases"};
/// The options that rule sets share with boards, and that twisty puzzles lack.
constexpr std::array kOptionsNotForTwisty{"--trace", "--max-nodes", "--width",      "--queue",
                                          "--tree",  "--no-reopen", "--no-pathmax", "--from"};

bool was_given(const CLI::App& command, const char* name) {
  const CLI::Option* const option = command.get_option_no_throw(name);
  return option != nullptr && option->count() > 0;
}

constexpr std::string_view kTurnMetrics =
    "htm (any turn is one move; the default for a twisty puzzle) or qtm (only the smallest turns "
    "are)";

}  // namespace

CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
  return {[=](std::string& text) {
            const auto number = text::to_number<std::uint64_t>(text);
            if (number && *number >= least && *number <= most) {
              text = std::to_string(*number);  // CLI11 would read 010 as eight.
              return std::string();
            }
            return fmt::format("{} is not a whole number from {} to {}", text::in_quotes(text),
                               least, most);
          },
          ""};
}

CLI::Validator real_number(const std::string& wanted) {
  return {[=](const std::string& text) {
            const auto number = text::to_number<double>(text);
            if (number && *number >= 0 && std::isfinite(*number)) return std::string();
            return fmt::format("{} is not {}", text::in_quotes(text), wanted);
          },
          ""};
}

void refuse_with_puzzle(std::string_view option) {
  text::refuse_input("{} is for sliding-tile boards, and cannot go with --puzzle", option);
}

void refuse_without_puzzle(std::string_view option) {
  text::refuse_input("{} needs a puzzle that has a definition; name one with --puzzle", option);
}

void PuzzleOptions::add_to(CLI::App& command) {
  add_option(command, "--size", "WxH", size_, "Width by height, such as 4x4");
  add_option(command, "--goal", "GOAL", goal_,
             fmt::format("{}, or a board, in which * is any tile (blank-last)", Goal::kNames));
}

void PuzzleOptions::add_with_complete_goal_to(CLI::App& command) {
  add_to(command);
  command.get_option("--goal")->description(
      fmt::format("{}, or a board (blank-last)", fmt::join(Goal::kStandardNames, ", ")));
}

void PuzzleOptions::add_lock_to(CLI::App& command) {
  add_option(command, "--lock", "TILES", lock_, "Tiles that may not move, as in 1,2,3,4 or 1-4");
}

void PuzzleOptions::add_definition_to(CLI::App& command) {
  add_option(command, "--puzzle", "PUZZLE", definition_,
             fmt::format("In place of boards: {} or a definition file; or a rule set such as "
                         "pancake:10 (see loyd definition)",
                         fmt::join(TwistyPuzzle::built_in_names(), ", ")));
  add_list_option(command, "--generators", "MOVES", generators_,
                  "For a twisty puzzle: use only these moves, as in U,R,F2");
}

void PuzzleOptions::add_metric_to(CLI::App& command, Metric& metric) {
  const auto store = [this, &metric](const std::string& name) {
    turn_metric_ = io::turn_metric_named(name);
    if (!turn_metric_) metric_ = metric = name == "mtm" ? Metric::mtm : Metric::stm;
  };
  const bool twisty = command.get_option_no_throw("--puzzle") != nullptr;
  std::vector<std::string> names{"stm", "mtm"};
  if (twisty) names.insert(names.end(), {"htm", "qtm"});
  add_parsed_option(
      command, "--metric", "METRIC", store,
      fmt::format("stm (one tile is one move; the default){} mtm (a line of tiles is one move){}",
                  twisty ? "," : " or", twisty ? fmt::format(", {}", kTurnMetrics) : ""))
      ->transform(CLI::IsMember(names, CLI::ignore_case).description(""));
}

void PuzzleOptions::load(const CLI::App& command) {
  if (!definition_) {
    if (!generators_.empty()) refuse_without_puzzle("--generators");
    if (!turn_metric_) return;
    refuse_without_puzzle(fmt::format("--metric {}", solver::turn_metric_name(*turn_metric_)));
  }
  for (const char* const name : kBoardOptions) {
    if (was_given(command, name)) refuse_with_puzzle(name);
  }
  TwistyRules rules{.metric = turn_metric_.value_or(TurnMetric::htm)};
  for (const std::string& list : generators_) {
    std::ranges::move(io::split_generators(list), std::back_inserter(rules.generators));
  }
  defined_ = io::load_puzzle(*definition_, rules);
  if (defined_->rule_set() != nullptr) {
    if (metric_ || turn_metric_) io::refuse_turn_option("--metric");
    return;
  }
  if (metric_) {
    text::refuse_input(
        "--metric {} is for sliding-tile boards; for a twisty puzzle, give htm or qtm",
        metric_name(*metric_));
  }
  for (const char* const name : kOptionsNotForTwisty) {
    if (!was_given(command, name)) continue;
    text::refuse_input(
        "{} is for sliding-tile boards and rule sets, and cannot go with a twisty puzzle", name);
  }
}

io::ReadOptions PuzzleOptions::read_options() const {
  return {.size = size(),
          .goal = goal_ ? std::optional(goal()) : std::nullopt,
          .metric = metric_,
          .puzzle = defined_,
          .on_note = on_note_,
          .lock = lock_ ? std::optional(io::parse_lock(*lock_)) : std::nullopt,
          .reads_moves = reads_moves_};
}

std::optional<Size> PuzzleOptions::size() const {
  return size_ ? Size::parse(*size_) : goal().size();
}

Size PuzzleOptions::required_size() const {
  if (const auto known = size()) return *known;
  throw Error(Fault::input, "give the size of the board, as in --size 4x4");
}

Goal PuzzleOptions::goal() const {
  if (!goal_) return {};
  return io::parse_goal(*goal_, size_ ? std::optional(Size::parse(*size_)) : std::nullopt);
}

}  // namespace loyd::cli
