#include "tools/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>

#include "engine/base/output_file.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd::cli {
namespace {

std::atomic<int> first_interrupt = 0;  // The number of the signal.

/// Tables are mapped, so reading one that has been cut short, or whose disk has failed, is SIGBUS.
void report_lost_table(int /*number*/) {
  constexpr std::string_view kMessage = "\nloyd: a table in use was cut short, or cannot be read\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(static_cast<int>(Exit::failure));
}

/// A refused allocation cannot be thrown out of a destructor or a thread. The process then ends as
/// it does for any other limit. Results are flushed as they are printed, so none is lost.
void exit_on_uncaught_refusal() {
  static const std::terminate_handler usual = std::set_terminate([] {
    if (const auto* const refusal = process_memory::refusal_in_flight()) {
      dprintf(STDERR_FILENO, "loyd: %s\n", refusal->what());
      _exit(static_cast<int>(Exit::limit));
    }
    usual();
    std::abort();
  });
}

/// Call once, from the main thread, before any other thread starts. The first SIGINT or SIGTERM
/// sets the token and ends standard input; a second ends the process.
std::stop_token watch_for_interrupts() {
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);
  std::signal(SIGURG, [](int /*number*/) {});
  // A write past the file size limit should fail like any other, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, report_lost_table);

  std::stop_source source;
  std::thread([source, watched, reader = pthread_self()]() mutable {
    int number = 0;
    sigwait(&watched, &number);
    first_interrupt = number;
    source.request_stop();
    // A read that is waiting starts again after a signal, and now finds the end of the input.
    if (const int empty = open("/dev/null", O_RDONLY); empty >= 0) dup2(empty, STDIN_FILENO);
    pthread_kill(reader, SIGURG);
    // timeout(1) signals the process and then its group, and that is still one request.
    const Clock::time_point first = Clock::now();
    while (seconds_since(first) < 0.2) sigwait(&watched, &number);
    die_if_interrupted();
  }).detach();
  return source.get_token();
}

/// Adds --quiet to every command, and --progress to every command that may run for long. Those are
/// the commands with --threads.
void add_console_options(CLI::App& parent, Console& console) {
  for (CLI::App* const command : parent.get_subcommands({})) {
    add_console_options(*command, console);
    if (command->get_require_subcommand_min() > 0) continue;
    command->add_flag_callback(
        "--quiet", [&console] { console.silence(); }, "Write no notes and no progress");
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
  add_console_options(app, session.console);
  keep_brackets_whole(app);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      session.raise_exit(Exit::bad_input);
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
  exit_on_uncaught_refusal();
  Session session;
  session.attempt([&] {
    session.stop = watch_for_interrupts();
    work(session);
  });
  return static_cast<int>(session.exit());
}

void die_if_interrupted() {
  const int number = first_interrupt;
  if (number == 0) return;
  sigset_t fatal;
  sigemptyset(&fatal);
  sigaddset(&fatal, number);
  std::signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &fatal, nullptr);
  std::raise(number);
  _exit(128 + number);  // The first process of a container cannot die of its own signal.
}

}  // namespace loyd::cli
