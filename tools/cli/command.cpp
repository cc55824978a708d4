#include "tools/cli/command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/memory.hpp"
#include "engine/base/process_memory.hpp"
#include "engine/base/storage.hpp"
#include "engine/search/method.hpp"
#include "pdb/cache/table_cache.hpp"

namespace loyd::cli {

CLI::App& add_subcommand(CLI::App& parent, const CommandHelp& help) {
  CLI::App& command = *parent.add_subcommand(help.name, help.summary);
  // The example belongs in the command's own help, and not in the list of commands.
  command.preparse_callback([&command, help](std::size_t /*arguments*/) {
    command.description(fmt::format("{}\n\n  {}\n", help.summary, help.example));
  });
  return command;
}

Command::Command(Session& session)
    : session_(session),
      console_(session.console),
      puzzle_([this](const std::string& text) { console_.note(text); }) {
  options_.stop = session.stop;
  resources_.on_note = [this](const std::string& text) { console_.note(text); };
}

void Command::prepare(const CLI::App& command) {
  enforce_memory_limit();
  puzzle_.load(command);
  for (const CLI::Option* const option : command.get_options()) {
    const std::vector<std::string>& names = option->get_lnames();
    option_names_.insert(option_names_.end(), names.begin(), names.end());
  }
}

void Command::add_json_option(CLI::App& command) {
  command.add_flag("--json", json_, "One JSON object a line");
}

void Command::add_notation_option(CLI::App& command) {
  using enum Notation;
  add_choice_option(command, "--moves", "NOTATION", notation_,
                    {{"tile", tile}, {"blank", blank}, {"numbers", numbers}},
                    "tile (letters for the way the tile goes), blank, or numbers");
}

void Command::add_seed_option(CLI::App& command) {
  add_integer_option(command, "--seed", seed_, 0, UINT64_MAX, "Seed for random choices");
}

void Command::add_threads_option(CLI::App& command) {
  add_integer_option(command, "--threads", resources_.threads, 1, kMaxThreads,
                     "Threads to use (all cores)");
}

void Command::add_memory_limit_option(CLI::App& command) {
  const auto store = [this](const auto& text) { resources_.memory_limit = parse_bytes(text); };
  add_parsed_option(command, "--memory-limit", "SIZE", store,
                    "Most memory for the process, such as 512M or 2G (80% of what is free)");
}

void Command::add_table_dir_option(CLI::App& command) {
  const auto store = [this](const std::string& text) { resources_.table_dir = text; };
  add_parsed_option(command, "--table-dir", "DIR", store,
                    "Where tables are kept ($LOYD_TABLE_DIR, else ~/.cache/loyd)");
}

void Command::add_limit_options(CLI::App& command, const std::string& time_help) {
  add_seconds_option(command, "--time-limit", options_.time_limit, time_help);
  add_integer_option(command, "--node-limit", options_.node_limit, 0, UINT64_MAX,
                     "Most nodes to expand for one problem");
}

void Command::add_resource_options(CLI::App& command) {
  add_threads_option(command);
  add_memory_limit_option(command);
  add_table_dir_option(command);
}

void Command::add_work_options(CLI::App& command, const std::string& time_help) {
  add_limit_options(command, time_help);
  add_threads_option(command);
  add_memory_limit_option(command);
  add_seed_option(command);
}

void Command::add_method_options(CLI::App& command) {
  add_option(command, "--algorithm", "NAME", options_.algorithm, algorithm_choices());
  std::string footer = "Algorithms:";
  for (const AlgorithmInfo& row : kAlgorithms) {
    const std::string names =
        fmt::format("{}{}{}", row.name, row.alias.empty() ? "" : ",", row.alias);
    footer += fmt::format("\n  {:<28}{}", names, row.help);
  }
  command.footer(footer);
  add_option(command, "--weight", "W", options_.weight,
             "For wastar: how much the estimate counts, from 1 (2)")
      ->check(real_number());
  add_integer_option(command, "--max-nodes", options_.max_nodes, 1, INT64_MAX,
                     "For smastar: most nodes to hold (1000000)");
  add_integer_option(command, "--width", options_.width, 1, INT64_MAX,
                     "For beam: most nodes at each depth (what the limits allow)");
  BestFirstOptions& best_first = options_.best_first;
  add_choice_option(
      command, "--queue", "KIND", best_first.queue,
      {{"auto", Queue::automatic}, {"heap", Queue::heap}, {"buckets", Queue::buckets}},
      "The open list: auto, heap or buckets");
  command.add_flag("--tree", best_first.tree, "Tree search: keep no table of the states seen");
  add_negative_flag(command, "--no-reopen", best_first.reopen, "Never expand a state twice");
  add_negative_flag(command, "--no-pathmax", best_first.pathmax, "Let f fall along a path");
  command.add_flag("--trace", trace_, "Show each expansion and the open list, on standard error");
}

void Command::add_technique_options(CLI::App& command) {
  add_choice_option(command, "--direction", "WAY", options_.direction,
                    {{"auto", SearchDirection::automatic},
                     {"forward", SearchDirection::forward},
                     {"backward", SearchDirection::backward}},
                    "auto, forward (from the board) or backward (from the goal)");
  add_choice_option(
      command, "--move-pruning", "KIND", options_.move_pruning,
      {{"auto", MovePruning::automatic},
       {"none", MovePruning::none},
       {"inverse", MovePruning::inverse},
       {"automaton", MovePruning::automaton}},
      "auto, none, inverse (never undo the last move) or automaton (skip duplicate sequences)");
  add_negative_flag(command, "--no-reflections", options_.reflections,
                    "Read no table for a symmetric image, and skip no mirrored move");
  add_negative_flag(command, "--no-ordering", options_.ordering,
                    "Run IDA* depth-first in the order of the moves, as textbooks do");
}

void Command::enforce_memory_limit() {
  process_limit_ = resources_.memory_limit ? *resources_.memory_limit : default_memory_limit();
  // The free memory already leaves out the tables that are on a tmpfs.
  if (!resources_.memory_limit &&
      storage_of(resources_.table_dir.value_or(pdb::default_table_folder())) == Storage::memory) {
    process_memory::set_file_share(0);
  }
  process_memory::set_limit(process_limit_);
}

std::size_t Command::memory_limit() const {
  return std::min(process_limit_, process_memory::usable());
}

std::size_t Command::memory_left(std::size_t held) const {
  return std::min(memory_limit() - std::min(memory_limit(), held), process_memory::available());
}

std::string Command::needs_more_memory(std::string_view work) const {
  return fmt::format("{} needs more than the memory limit of {}; raise --memory-limit", work,
                     format_bytes(process_limit_));
}

double Command::remaining_time_limit(double limit, double waited) const {
  return limit - std::min(seconds_since(session_.start) - waited, limit / 2);
}

Control Command::make_control(Executor& executor) const {
  Control control;
  control.crew = &executor;
  control.on_progress = [this](const Progress& progress) { console_.progress(progress); };
  control.limits.stop = session_.stop;
  control.limits.memory = memory_limit();
  if (options_.time_limit) {
    control.limits.deadline = deadline_in(remaining_time_limit(*options_.time_limit));
  }
  if (options_.node_limit) control.limits.nodes = *options_.node_limit;
  return control;
}

void Command::print(const io::Json& record, const std::string& text) const {
  console_.print(json_ ? io::json_line(record) : text);
}

}  // namespace loyd::cli
