#include "tools/cli/program.hpp"

#include <CLI/CLI.hpp>

#include <cerrno>
#include <exception>
#include <iostream>
#include <new>
#include <system_error>

#include "engine/base/descriptor.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/interrupt.hpp"

namespace loyd::cli {
namespace {

/// To every command that may work for long, which are those that use threads.
void add_progress_options(CLI::App& parent, Console& console) {
  for (CLI::App* const command : parent.get_subcommands({})) {
    add_progress_options(*command, console);
    if (command->get_option_no_throw("--threads") == nullptr) continue;
    command->add_flag_callback(
        "--progress", [&console] { console.show_plain_progress(); },
        "Write progress as plain lines where no bar can be shown");
  }
}

/// CLI11 splits "[a,b]" at its commas for any option that allows extra arguments, as a list of
/// positional ones does. A list that expects unlimited arguments takes them all, and leaves each
/// whole.
void keep_brackets_whole(CLI::App& command) {
  constexpr int kUnlimited = CLI::detail::expected_max_vector_size;
  for (CLI::App* const subcommand : command.get_subcommands({})) keep_brackets_whole(*subcommand);
  for (CLI::Option* const option : command.get_options()) {
    if (!option->get_allow_extra_args()) continue;
    if (option->get_positional()) option->expected(kUnlimited, kUnlimited)->take_all();
    option->allow_extra_args(false);
  }
}

}  // namespace

void run_command(const std::string& name, const std::string& summary, std::span<char*> arguments,
                 Session& session) {
  CLI::App app(summary, name);
  app.set_version_flag("--version", name + " " LOYD_VERSION);
  app.require_subcommand(0, 1);
  for (const auto& [rank, add] : CommandEntry::all()) add(app, session);
  add_progress_options(app, session.console);
  keep_brackets_whole(app);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      session.met(Exit::bad_input);
    }
  } catch (const CLI::Success& request) {
    app.exit(request);
    if (!std::cout.flush()) {
      throw Error(Fault::system,
                  "cannot write the output: " + std::generic_category().message(errno));
    }
  } catch (const CLI::ParseError& error) {
    throw Error(Fault::input, std::string(error.what()) + "; see --help");
  }
}

int run_program(const std::function<void(Session&)>& work) {
  occupy_standard_descriptors();
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Session session;
  try {
    session.stop = watch_for_interrupts();
    work(session);
  } catch (const Error& error) {
    session.console.note(error.what());
    session.met(exit_for(error.fault()));
  } catch (const std::bad_alloc&) {
    session.console.note("out of memory; give a lower --memory-limit, or use smaller tables");
    session.met(Exit::limit);
  } catch (const std::exception& error) {
    session.console.note(error.what());
    session.met(Exit::failure);
  }
  return static_cast<int>(session.exit());
}

}  // namespace loyd::cli
