// Internal. Options that several commands take.
#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "tools/cli/session.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::io {
struct ReadOptions;
}  // namespace loyd::io

namespace loyd::cli {

/// Adds a command whose help opens with `summary` and a working `example`.
CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                      const std::string& example);

/// CLI11's own conversions accept numbers that overflow, so every numeric option needs one of
/// these. Give this one to `transform`. It accepts a whole number in decimal.
[[nodiscard]] CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX);
/// Accepts a finite number from 0. The message says that anything else is not `wanted`.
[[nodiscard]] CLI::Validator real_number(const std::string& wanted = "a finite number from 0");

void add_json_option(CLI::App& command, bool& json);
CLI::Option& add_metric_option(CLI::App& command, Metric& metric);
void add_notation_option(CLI::App& command, Notation& notation);
void add_seed_option(CLI::App& command, std::uint64_t& seed);
void add_threads_option(CLI::App& command, int& threads);
CLI::Option& add_seconds_option(CLI::App& command, const std::string& name,
                                std::optional<double>& seconds, const std::string& help);
void add_time_limit_option(CLI::App& command, std::optional<double>& seconds,
                           const std::string& help);
void add_node_limit_option(CLI::App& command, std::optional<std::uint64_t>& nodes);
void add_memory_limit_option(CLI::App& command, std::optional<std::size_t>& bytes);
void add_table_dir_option(CLI::App& command, std::optional<std::filesystem::path>& folder);

/// --threads, --table-dir and --memory-limit. Notes go to the session's console.
void add_resource_options(CLI::App& command, Resources& resources, Session& session);

/// --size, --goal and --metric, which boards in the input may state too.
class PuzzleOptions {
 public:
  /// Adds --size and --goal.
  void add_to(CLI::App& command);
  /// Adds --metric, which also sets `metric`.
  void add_metric_to(CLI::App& command, Metric& metric);

  /// These throw Fault::input. The size is that of --size, or else of a goal that is a board.
  [[nodiscard]] std::optional<Size> size() const;
  [[nodiscard]] Size required_size() const;
  [[nodiscard]] Goal goal() const;
  [[nodiscard]] io::ReadOptions read_options() const;

  [[nodiscard]] bool goal_given() const { return goal_.has_value(); }

 private:
  std::optional<std::string> size_;
  std::optional<std::string> goal_;
  std::optional<Metric> metric_;
};

}  // namespace loyd::cli
