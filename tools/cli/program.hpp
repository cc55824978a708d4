// Internal. What the main functions of loyd and loyd-mpi share.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "tools/cli/session.hpp"

namespace loyd::cli {

/// Parses the arguments, and runs the command that they name. `summary` opens the help.
void run_command(const std::string& name, const std::string& summary, std::span<char*> arguments,
                 Session& session);

/// Sets up the process and calls `work`, telling the user what it throws. Returns the exit code.
int run_program(const std::function<void(Session&)>& work);

}  // namespace loyd::cli
