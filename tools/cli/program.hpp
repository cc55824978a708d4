// Internal. The list of commands, and what the main functions of loyd and loyd-mpi share.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "tools/cli/session.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace loyd::cli {

/// The place of `solve` in the list of commands. It identifies `solve`, which is the only command
/// of loyd-mpi.
inline constexpr int kSolveHelpOrder = 10;

/// Each command's file registers the command by defining a CommandEntry.
struct CommandEntry {
  using Add = void (*)(CLI::App&, Session&);

  /// The help lists commands by `rank`.
  CommandEntry(int rank, Add add) { all().emplace(rank, add); }

  static std::multimap<int, Add>& all() {
    static std::multimap<int, Add> commands;
    return commands;
  }
};

/// Parses the arguments, and runs the command that they name. `summary` opens the help.
void run_command(const std::string& name, const std::string& summary, std::span<char*> arguments,
                 Session& session);

/// Sets up the process and calls `work`, and reports any exception to the user. Returns the exit
/// code.
int run_program(const std::function<void(Session&)>& work);

/// If a signal has asked the process to stop, the process now dies of that signal. A shell ends a
/// loop or a script only if the command died of the signal, and not if it exited with 130.
void die_if_interrupted();

}  // namespace loyd::cli
