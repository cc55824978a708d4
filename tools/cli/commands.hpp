// Internal. The list of commands. Each has a file of its own, which enters it here.
#pragma once

#include <CLI/CLI.hpp>

#include <map>

#include "tools/cli/session.hpp"

namespace loyd::cli {

/// That of the one command that loyd-mpi has too.
inline constexpr int kSolveRank = 10;

struct CommandEntry {
  /// Adds one command, whose callback runs when the arguments have been parsed.
  using Add = void (*)(CLI::App&, Session&);

  /// The help lists commands by `rank`.
  CommandEntry(int rank, Add add) { all().emplace(rank, add); }

  static std::multimap<int, Add>& all() {
    static std::multimap<int, Add> commands;
    return commands;
  }
};

}  // namespace loyd::cli
