// Internal. The base of every command, with the options that several commands take.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/cli/options.hpp"
#include "tools/cli/program.hpp"
#include "tools/io/records/record.hpp"
#include "tools/io/records/trace_line.hpp"

namespace loyd::cli {

struct CommandHelp {
  const char* name;
  const char* summary;
  const char* example;  ///< A working command line.
};

/// A command derives from this class, and defines `kHelp`, `add_options(CLI::App&)` and `run()`.
/// Parsing stores each option in a member. The help lists options in the order that they are added.
class Command {
 public:
  explicit Command(Session& session);

  /// Enforces the memory limit, and reads any puzzle. Call it once `command` has been parsed,
  /// before `run`. Throws Fault::limit and Fault::input.
  void prepare(const CLI::App& command);

 protected:
  static constexpr int kMaxThreads = 1024;

  void add_json_option(CLI::App& command);
  void add_notation_option(CLI::App& command);
  void add_seed_option(CLI::App& command);
  void add_threads_option(CLI::App& command);
  void add_memory_limit_option(CLI::App& command);
  void add_table_dir_option(CLI::App& command);
  /// Adds --time-limit, whose help is `time_help`, and --node-limit.
  void add_limit_options(CLI::App& command, const std::string& time_help);
  /// Adds --threads, --memory-limit and --table-dir.
  void add_resource_options(CLI::App& command);
  /// Adds the limits, threads and seed of a command that does one long piece of work.
  void add_work_options(CLI::App& command, const std::string& time_help = "Most time to take");
  /// Adds --algorithm, the settings of the algorithms, and --trace.
  void add_method_options(CLI::App& command);
  /// Adds --direction, --move-pruning, --no-reflections and --no-ordering.
  void add_technique_options(CLI::App& command);

  /// What the memory limit leaves for the command's work, once the program itself is counted.
  [[nodiscard]] std::size_t memory_limit() const;
  /// What is left of that, now that the command holds `held` bytes of data.
  [[nodiscard]] std::size_t memory_left(std::size_t held) const;
  /// Says that `work` has outgrown the memory limit, for work whose full need cannot be known.
  [[nodiscard]] std::string needs_more_memory(std::string_view work) const;
  /// Subtracts the time since the program started, less the seconds that it has `waited` for input.
  /// At least half of the limit remains, so that a very short limit still allows a search.
  [[nodiscard]] double remaining_time_limit(double limit, double waited = 0) const;
  /// The control obeys the limits and Ctrl-C, and shows progress. Its time includes the start-up.
  [[nodiscard]] Control make_control(Executor& executor) const;

  /// `applies_requests` says whether the command takes options from a JSON request.
  [[nodiscard]] io::IgnoredFieldNotes ignored_field_notes(bool applies_requests = false) const {
    return {option_names_, applies_requests, resources_.on_note};
  }

  /// Prints `record` under --json, and `text` otherwise.
  void print(const io::Json& record, const std::string& text) const;

  /// Prints a record that may be too long to hold, by its `write_json` or its `write_text`.
  void print_long(const auto& record) const {
    console_.print_pieces(
        [&](text::TextWriter& out) { json_ ? record.write_json(out) : record.write_text(out); });
  }

  /// Returns a tracer for one search. `name(state)` gives a state's name.
  template <class Name>
  [[nodiscard]] auto trace_printer(Name name) const {
    return [this, name = std::move(name), step = std::uint64_t{0}](const auto& expansion) mutable {
      const auto named = expansion.template as<std::string, double>(name);
      console_.print_to_stderr(io::trace_line(named, ++step, json_));
    };
  }

  Session& session_;
  Console& console_;
  PuzzleOptions puzzle_;
  SolveOptions options_;  // Commands that solve no board use only its limits, metric and method.
  Resources resources_;
  Notation notation_ = Notation::tile;
  std::uint64_t seed_ = 0;
  bool json_ = false;
  bool trace_ = false;

 private:
  /// Makes --memory-limit, or its default, the limit of the whole process.
  void enforce_memory_limit();

  std::size_t process_limit_ = 0;
  std::vector<std::string> option_names_;
};

CLI::App& add_subcommand(CLI::App& parent, const CommandHelp& help);

/// Adds the command `C`, which runs once all the arguments have been parsed.
template <class C>
void add_command(CLI::App& parent, Session& session) {
  CLI::App& subcommand = add_subcommand(parent, C::kHelp);
  const auto command = std::make_shared<C>(session);
  command->add_options(subcommand);
  subcommand.callback([command, &subcommand] {
    command->prepare(subcommand);
    command->run();
  });
}

}  // namespace loyd::cli
