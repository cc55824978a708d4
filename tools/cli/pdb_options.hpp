// Internal. What the commands under `loyd pdb` share.
#pragma once

#include <CLI/CLI.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "heuristics/pdb/catalogue.hpp"
#include "tools/cli/options.hpp"

namespace loyd::cli {

struct PdbOptions {
  PuzzleOptions puzzle;
  std::optional<std::string> preset;
  std::vector<std::string> partitions;
  std::optional<std::string> catalogue_file;
  Resources resources;
  bool json = false;

  /// --size, --goal, --preset, --partition and --catalogue.
  void add_table_options(CLI::App& command);

  [[nodiscard]] bool names_tables() const {
    return preset || !partitions.empty() || catalogue_file;
  }
  /// What the options name, or else the standard preset. Throws Fault::input.
  [[nodiscard]] pdb::Catalogue catalogue() const;
  [[nodiscard]] std::filesystem::path folder() const;
  /// Has the memory limit, obeys Ctrl-C, and reports to the console.
  [[nodiscard]] Control control(Session& session, Executor& executor) const;
};

void add_pdb_build(CLI::App& pdb, Session& session);
void add_pdb_file_commands(CLI::App& pdb, Session& session);
void add_pdb_discover(CLI::App& pdb, Session& session);

}  // namespace loyd::cli
