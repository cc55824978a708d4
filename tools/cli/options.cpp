#include "tools/cli/options.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "engine/base/memory.hpp"
#include "tools/io/boards/board_reader.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::cli {
namespace {

constexpr int kMaxThreads = 1024;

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

CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                      const std::string& example) {
  CLI::App& command = *parent.add_subcommand(name, summary);
  command.preparse_callback([&command, summary, example](std::size_t /*arguments*/) {
    command.description(fmt::format("{}\n\n  {}\n", summary, example));
  });
  return command;
}

void add_json_option(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "One JSON object a line");
}

CLI::Option& add_metric_option(CLI::App& command, Metric& metric) {
  return *command
              .add_option_function<std::string>(
                  "--metric",
                  [&](const std::string& name) {
                    metric = name == "mtm" ? Metric::mtm : Metric::stm;
                  },
                  "stm (one tile is one move; the default) or mtm (a line of tiles is one move)")
              ->type_name("METRIC")
              ->transform(CLI::IsMember({"stm", "mtm"}, CLI::ignore_case).description(""));
}

void add_notation_option(CLI::App& command, Notation& notation) {
  const std::map<std::string, Notation> notations{
      {"tile", Notation::tile}, {"blank", Notation::blank}, {"numbers", Notation::numbers}};
  command
      .add_option_function<std::string>(
          "--moves",
          [&notation, notations](const std::string& name) { notation = notations.at(name); },
          "tile (letters for the way the tile goes), blank, or numbers")
      ->type_name("NOTATION")
      ->check(CLI::IsMember(notations).description(""));
}

void add_seed_option(CLI::App& command, std::uint64_t& seed) {
  command.add_option("--seed", seed, "Seed for random choices")
      ->type_name("N")
      ->transform(whole_number(0));
}

void add_threads_option(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Threads to use (all cores)")
      ->type_name("N")
      ->transform(whole_number(1, kMaxThreads));
}

CLI::Option& add_seconds_option(CLI::App& command, const std::string& name,
                                std::optional<double>& seconds, const std::string& help) {
  return *command.add_option(name, seconds, help)
              ->type_name("SECONDS")
              ->check(real_number("a number of seconds"));
}

void add_time_limit_option(CLI::App& command, std::optional<double>& seconds,
                           const std::string& help) {
  add_seconds_option(command, "--time-limit", seconds, help);
}

void add_node_limit_option(CLI::App& command, std::optional<std::uint64_t>& nodes) {
  command.add_option("--node-limit", nodes, "Most nodes to expand for one problem")
      ->type_name("N")
      ->transform(whole_number(0));
}

void add_memory_limit_option(CLI::App& command, std::optional<std::size_t>& bytes) {
  command
      .add_option_function<std::string>(
          "--memory-limit", [&](const std::string& text) { bytes = parse_bytes(text); },
          "Most memory to use, such as 512M or 2G (80% of what is free)")
      ->type_name("SIZE");
}

void add_table_dir_option(CLI::App& command, std::optional<std::filesystem::path>& folder) {
  command
      .add_option_function<std::string>(
          "--table-dir", [&](const std::string& text) { folder = text; },
          "Where tables are kept ($LOYD_TABLE_DIR, else ~/.cache/loyd)")
      ->type_name("DIR");
}

void add_resource_options(CLI::App& command, Resources& resources, Session& session) {
  add_threads_option(command, resources.threads);
  add_memory_limit_option(command, resources.memory_limit);
  add_table_dir_option(command, resources.table_dir);
  resources.on_note = [&session](const std::string& text) { session.console.note(text); };
}

void PuzzleOptions::add_to(CLI::App& command) {
  command.add_option("--size", size_, "Width by height, such as 4x4")->type_name("WxH");
  command.add_option("--goal", goal_, "blank-last (the default), blank-first, snail, or a board")
      ->type_name("GOAL");
}

void PuzzleOptions::add_metric_to(CLI::App& command, Metric& metric) {
  add_metric_option(command, metric).each([this](const std::string& name) {
    metric_ = io::metric_named(name);
  });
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
