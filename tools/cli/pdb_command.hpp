// Internal. The base of the commands under `loyd pdb`, with the options that name tables.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "heuristics/pdb/catalogue.hpp"
#include "tools/cli/command.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::cli {

class PdbCommand : public Command {
 public:
  using Command::Command;

 protected:
  /// Adds --size, --goal, --preset, --partition and --catalogue, and the options of a twisty
  /// puzzle.
  void add_table_options(CLI::App& command);

  [[nodiscard]] bool names_tables() const { return preset_ || !partitions_.empty() || catalogue_; }
  /// The tables that the options name, or else the standard preset. Throws Fault::input.
  [[nodiscard]] pdb::Catalogue catalogue() const;
  [[nodiscard]] std::filesystem::path folder() const;

  /// The options with which a TwistySolver derives and builds the preset that the user has named.
  [[nodiscard]] SolveOptions twisty_options() const;
  /// What is derived for the puzzle of --puzzle.
  [[nodiscard]] solver::TwistySummary summarize(Solver& solver) const;

 private:
  std::optional<std::string> preset_;
  std::vector<std::string> partitions_;
  std::optional<std::string> catalogue_;
};

void add_pdb_build(CLI::App& pdb, Session& session);
void add_pdb_file_commands(CLI::App& pdb, Session& session);
void add_pdb_discover(CLI::App& pdb, Session& session);

}  // namespace loyd::cli
