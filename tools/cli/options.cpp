#include "tools/cli/options.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tools/text/text_file.hpp"

namespace loyd::cli {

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

void PuzzleOptions::add_to(CLI::App& command) {
  add_option(command, "--size", "WxH", size_, "Width by height, such as 4x4");
  add_option(command, "--goal", "GOAL", goal_,
             "blank-last (the default), blank-first, snail, or a board");
}

void PuzzleOptions::add_metric_to(CLI::App& command, Metric& metric) {
  const auto store = [this, &metric](const std::string& name) {
    metric_ = metric = name == "mtm" ? Metric::mtm : Metric::stm;
  };
  add_parsed_option(command, "--metric", "METRIC", store,
                    "stm (one tile is one move; the default) or mtm (a line of tiles is one move)")
      ->transform(CLI::IsMember({"stm", "mtm"}, CLI::ignore_case).description(""));
}

io::ReadOptions PuzzleOptions::read_options() const {
  return {.size = size(), .goal = goal_ ? std::optional(goal()) : std::nullopt, .metric = metric_};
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
