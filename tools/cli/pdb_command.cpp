// loyd pdb
#include "tools/cli/pdb_command.hpp"

#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"
#include "pdb/cache/table_cache.hpp"

namespace loyd::cli {
namespace {

void add_pdb_command(CLI::App& app, Session& session) {
  CLI::App& pdb = add_subcommand(app, {"pdb", "Build, inspect and discover pattern databases",
                                       "loyd pdb build --size 4x4 --preset standard"});
  pdb.require_subcommand(1);
  add_pdb_build(pdb, session);
  add_pdb_file_commands(pdb, session);
  add_pdb_discover(pdb, session);
}

const CommandEntry kPdbCommand(50, add_pdb_command);

}  // namespace

void PdbCommand::add_table_options(CLI::App& command) {
  puzzle_.add_to(command);
  puzzle_.add_definition_to(command);
  puzzle_.add_turn_metric_to(command);
  add_option(command, "--preset", "NAME", preset_, "small, standard or large")
      ->check(CLI::IsMember({"small", "standard", "large"}).description(""));
  add_choice_option<std::optional<std::string>>(
      command, "--heuristic", "NAME", preset_,
      {{"auto", "standard"},
       {"pdb:small", "small"},
       {"pdb:standard", "standard"},
       {"pdb:large", "large"}},
      "A preset by its name in solve: pdb:small, pdb:standard or pdb:large")
      ->excludes("--preset");
  add_list_option(command, "--partition", "TILES", partitions_,
                  "Patterns of up to 9 tiles, as in 1,2,3/4,5,6,7,8");
  add_option(command, "--catalogue", "FILE", catalogue_, "A file of partitions");
}

pdb::Catalogue PdbCommand::catalogue() const {
  std::optional<pdb::CatalogueText> text;
  if (catalogue_) text = pdb::CatalogueText::read(*catalogue_);
  const Size size =
      text && text->size() && !puzzle_.size() ? *text->size() : puzzle_.required_size();
  pdb::require_table_size(size);
  const Goal goal = text && !puzzle_.goal_given() ? text->goal().value_or(Goal()) : puzzle_.goal();
  const tiles::Relabelling labels(goal.board(size));
  pdb::Catalogue all{.puzzle = labels.puzzle(), .partitions = {}};
  if (text) all += text->catalogue(labels);
  if (preset_ || !names_tables())
    all += pdb::preset_catalogue(*pdb::preset_named(preset_.value_or("standard")), all.puzzle);
  for (const std::string& partition : partitions_)
    all.partitions.push_back(pdb::parse_partition(partition, labels));
  return all;
}

std::filesystem::path PdbCommand::folder() const {
  return resources_.table_dir.value_or(pdb::default_table_folder());
}

SolveOptions PdbCommand::twisty_options() const {
  SolveOptions options = options_;
  options.heuristic = {"pdb:" + preset_.value_or("standard")};
  options.on_progress = [this](const Progress& progress) { console_.progress(progress); };
  return options;
}

solver::TwistySummary PdbCommand::summarize(Solver& solver) const {
  return solver::TwistySolver(context_of(solver), puzzle_.defined()->structure())
      .summarize(twisty_options());
}

}  // namespace loyd::cli
