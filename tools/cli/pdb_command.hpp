// Internal. The base of the commands under `loyd pdb`, with the options that name tables.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "heuristics/pdb/catalogue.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "tools/cli/command.hpp"

namespace loyd::cli {

class PdbCommand : public Command {
 public:
  using Command::Command;

 protected:
  /// Adds --size, --goal, --lock, --metric, --preset, --partition and --catalogue, --heuristic, and
  /// the options of a defined puzzle.
  void add_table_options(CLI::App& command);

  /// A partial goal, a lock or the metric mtm names the standard preset's tables for it.
  [[nodiscard]] bool names_tables() const;
  /// The tables that the options name, or else the standard preset. Throws Fault::input.
  [[nodiscard]] std::vector<pdb::AnyRecipe> board_tables() const;
  [[nodiscard]] std::filesystem::path folder() const;

  /// A table of the puzzle of --puzzle.
  struct DerivedTable {
    std::filesystem::path file;
    std::uint64_t bytes = 0;
  };

  /// The options with which a solver derives and builds the tables that the user has named.
  [[nodiscard]] SolveOptions table_options() const;
  /// Each file once, whether or not it has been built.
  [[nodiscard]] std::vector<DerivedTable> derived_tables(Solver& solver) const;
  /// Explains what is derived for the puzzle.
  void print_summary(Solver& solver) const;

 private:
  [[nodiscard]] pdb::Catalogue catalogue() const;
  /// The preset that --preset or --heuristic names, for a puzzle that has only presets.
  [[nodiscard]] std::string preset() const;

  std::optional<std::string> preset_;
  std::vector<std::string> heuristics_;
  std::vector<std::string> partitions_;
  std::optional<std::string> catalogue_;
};

void add_pdb_build(CLI::App& pdb, Session& session);
void add_pdb_file_commands(CLI::App& pdb, Session& session);
void add_pdb_discover(CLI::App& pdb, Session& session);

}  // namespace loyd::cli
