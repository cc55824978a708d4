// Internal. The kinds of value that options take, and the options that describe a puzzle.
#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/io/boards/board_reader.hpp"

namespace loyd::cli {

/// Accepts a whole number in decimal. CLI11's own conversions accept numbers that overflow, so
/// every integer option passes this validator to `transform`.
[[nodiscard]] CLI::Validator whole_number(std::uint64_t least, std::uint64_t most);
/// Accepts a finite number from 0. The message says that anything else is not `wanted`.
[[nodiscard]] CLI::Validator real_number(const std::string& wanted = "a finite number from 0");

/// Adds an option whose value the help calls `type`.
CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& type,
                        auto& value, const std::string& help) {
  return command.add_option(name, value, help)->type_name(type);
}

/// Adds an option that passes its text to `store`.
inline CLI::Option* add_parsed_option(CLI::App& command, const std::string& name,
                                      const std::string& type,
                                      const std::function<void(const std::string&)>& store,
                                      const std::string& help) {
  return command.add_option_function<std::string>(name, store, help)->type_name(type);
}

/// Adds an option that may be repeated, and takes one argument each time.
CLI::Option* add_list_option(CLI::App& command, const std::string& name, const std::string& type,
                             auto& list, const std::string& help) {
  return add_option(command, name, type, list, help)->allow_extra_args(false);
}

CLI::Option* add_integer_option(CLI::App& command, const std::string& name, auto& value,
                                std::uint64_t least, std::uint64_t most, const std::string& help) {
  return add_option(command, name, "N", value, help)->transform(whole_number(least, most));
}

/// Adds an option that takes the name of one of `values`.
template <class Value>
CLI::Option* add_choice_option(CLI::App& command, const std::string& name, const std::string& type,
                               Value& chosen, const std::map<std::string, Value>& values,
                               const std::string& help, bool ignore_case = false) {
  const auto store = [&chosen, values](const std::string& word) { chosen = values.at(word); };
  CLI::IsMember known =
      ignore_case ? CLI::IsMember(values, CLI::ignore_case) : CLI::IsMember(values);
  return add_parsed_option(command, name, type, store, help)->transform(known.description(""));
}

/// Adds a flag that sets `enabled` to false.
inline CLI::Option* add_negative_flag(CLI::App& command, const std::string& name, bool& enabled,
                                      const std::string& help) {
  return command.add_flag_callback(name, [&enabled] { enabled = false; }, help);
}

inline CLI::Option* add_seconds_option(CLI::App& command, const std::string& name,
                                       std::optional<double>& seconds, const std::string& help) {
  return add_option(command, name, "SECONDS", seconds, help)
      ->check(real_number("a number of seconds"));
}

/// These throw Fault::input for an option that only the other kind of puzzle has.
[[noreturn]] void refuse_with_puzzle(std::string_view option);
[[noreturn]] void refuse_without_puzzle(std::string_view option);

/// --size, --goal, --lock and --metric, which boards in the input may state too; or --puzzle, with
/// its
/// --generators and --metric.
class PuzzleOptions {
 public:
  /// `on_note` gets the readers' remarks on the input.
  explicit PuzzleOptions(std::function<void(const std::string&)> on_note)
      : on_note_(std::move(on_note)) {}

  /// Adds --size and --goal.
  void add_to(CLI::App& command);
  /// The same for a command that refuses partial goals, whose help must not offer them.
  void add_with_complete_goal_to(CLI::App& command);
  void add_lock_to(CLI::App& command);
  /// Lets a board in a text be followed by its moves.
  void expect_moves() { reads_moves_ = true; }
  /// Adds --puzzle and --generators. Call it before adding --metric.
  void add_definition_to(CLI::App& command);
  /// Adds --metric, which also sets `metric` if it names a metric of boards.
  void add_metric_to(CLI::App& command, Metric& metric);

  /// Reads the definition that --puzzle names. Throws Fault::input, also if `command` was given an
  /// option that is for the other kind of puzzle.
  void load(const CLI::App& command);
  /// The puzzle that `load` has read.
  [[nodiscard]] const solver::DefinedPuzzle& defined() const { return defined_; }

  /// These throw Fault::input. The size is that of --size, or else of a goal that is a board.
  [[nodiscard]] std::optional<Size> size() const;
  [[nodiscard]] Size required_size() const;
  [[nodiscard]] Goal goal() const;
  [[nodiscard]] io::ReadOptions read_options() const;
  /// Sets the goal, the lock and the metric of the options.
  void apply_to(SolveOptions& options) const { read_options().empty_entry().apply_to(options); }

  [[nodiscard]] bool goal_given() const { return goal_.has_value(); }

 private:
  std::optional<std::string> size_;
  std::optional<std::string> goal_;
  std::optional<std::string> lock_;
  bool reads_moves_ = false;
  std::optional<Metric> metric_;
  std::optional<std::string> definition_;
  std::vector<std::string> generators_;
  std::optional<TurnMetric> turn_metric_;
  solver::DefinedPuzzle defined_;
  std::function<void(const std::string&)> on_note_;
};

}  // namespace loyd::cli
