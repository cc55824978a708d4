// loyd pdb
#include "tools/cli/pdb_options.hpp"

#include "engine/base/memory.hpp"
#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"
#include "pdb/cache/table_cache.hpp"
#include "tools/cli/commands.hpp"

namespace loyd::cli {
namespace {

void add_pdb_command(CLI::App& app, Session& session) {
  CLI::App& pdb = add_command(app, "pdb", "Build, inspect and discover pattern databases",
                              "loyd pdb build --size 4x4 --preset standard");
  pdb.require_subcommand(1);
  add_pdb_build(pdb, session);
  add_pdb_file_commands(pdb, session);
  add_pdb_discover(pdb, session);
}

const CommandEntry kPdbCommand(50, add_pdb_command);

}  // namespace

void PdbOptions::add_table_options(CLI::App& command) {
  puzzle.add_to(command);
  command.add_option("--preset", preset, "small, standard or large")
      ->type_name("NAME")
      ->check(CLI::IsMember({"small", "standard", "large"}).description(""));
  command.add_option("--partition", partitions, "Patterns of up to 9 tiles, as in 1,2,3/4,5,6,7,8")
      ->type_name("TILES")
      ->allow_extra_args(false);
  command.add_option("--catalogue", catalogue_file, "A file of partitions")->type_name("FILE");
}

pdb::Catalogue PdbOptions::catalogue() const {
  std::optional<pdb::CatalogueText> text;
  if (catalogue_file) text = pdb::CatalogueText::read(*catalogue_file);
  const Size size = text && text->size() && !puzzle.size() ? *text->size() : puzzle.required_size();
  pdb::require_table_size(size);
  const Goal goal = text && !puzzle.goal_given() ? text->goal().value_or(Goal()) : puzzle.goal();
  const tiles::Relabelling labels(goal.board(size));
  pdb::Catalogue all{.puzzle = labels.puzzle(), .partitions = {}};
  if (text) all += text->catalogue(labels);
  if (preset || !names_tables())
    all += pdb::preset_catalogue(*pdb::preset_named(preset.value_or("standard")), all.puzzle);
  for (const std::string& partition : partitions)
    all.partitions.push_back(pdb::parse_partition(partition, labels));
  return all;
}

std::filesystem::path PdbOptions::folder() const {
  return resources.table_dir.value_or(pdb::default_table_folder());
}

Control PdbOptions::control(Session& session, Executor& executor) const {
  Control control;
  control.limits.memory = resources.memory_limit.value_or(default_memory_limit());
  control.limits.stop = session.stop;
  control.crew = &executor;
  control.on_progress = [&session](const Progress& progress) {
    session.console.progress(progress);
  };
  return control;
}

}  // namespace loyd::cli
