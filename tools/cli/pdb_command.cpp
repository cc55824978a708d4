// loyd pdb
#include "tools/cli/pdb_command.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/pdb/presets.hpp"
#include "pdb/cache/table_cache.hpp"
#include "tools/io/records/rule_report.hpp"
#include "tools/io/records/twisty_report.hpp"
#include "tools/solver/board_tables.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"
#include "tools/solver/partial/partial_solver.hpp"

namespace loyd::cli {
namespace {

solver::TwistySummary summary_of(const TwistyPuzzle& puzzle, Solver& solver,
                                 const SolveOptions& options) {
  return solver::TwistySolver(context_of(solver), puzzle.structure()).summarize(options);
}

solver::RuleSummary summary_of(const RulePuzzle& puzzle, Solver& solver,
                               const SolveOptions& options) {
  return solver::RuleSolver(context_of(solver), puzzle).summarize(options);
}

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
  puzzle_.add_lock_to(command);
  puzzle_.add_definition_to(command);
  puzzle_.add_metric_to(command, options_.metric);
  add_option(command, "--preset", "NAME", preset_, "small, standard or large")
      ->check(CLI::IsMember({"small", "standard", "large"}).description(""));
  add_list_option(command, "--heuristic", "NAME", heuristics_,
                  "A preset by its name in solve: pdb:small, pdb:standard or pdb:large; a rule set "
                  "takes named abstractions too")
      ->excludes("--preset");
  add_list_option(command, "--partition", "TILES", partitions_,
                  "Patterns of up to 9 tiles, as in 1,2,3/4,5,6,7,8");
  add_option(command, "--catalogue", "FILE", catalogue_, "A file of partitions");
}

bool PdbCommand::names_tables() const {
  SolveOptions options;
  puzzle_.apply_to(options);
  return preset_ || !heuristics_.empty() || !partitions_.empty() || catalogue_ ||
         solver::is_partial(options) || options.metric == Metric::mtm;
}

std::vector<pdb::AnyRecipe> PdbCommand::board_tables() const {
  SolveOptions options = options_;
  puzzle_.apply_to(options);
  if (!solver::is_partial(options) && options.metric == Metric::stm) {
    const pdb::Catalogue named = catalogue();
    return solver::pdb_files(named.puzzle, solver::pdb_spec(named));
  }
  if (!partitions_.empty() || catalogue_) {
    text::refuse_input("{} needs a complete goal, no locked tile and the metric stm; give --preset",
                       catalogue_ ? "--catalogue" : "--partition");
  }
  options.heuristic = {"pdb:" + preset()};
  Solver solver({.threads = 1, .table_dir = "", .memory_limit = {}, .on_note = {}});
  return solver::board_table_recipes(solver, puzzle_.required_size(), options);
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
  if (preset_ || !heuristics_.empty() || !names_tables())
    all += pdb::preset_catalogue(*pdb::preset_named(preset()), all.puzzle);
  for (const std::string& partition : partitions_)
    all.partitions.push_back(pdb::parse_partition(partition, labels));
  return all;
}

std::filesystem::path PdbCommand::folder() const {
  return resources_.table_dir.value_or(pdb::default_table_folder());
}

std::string PdbCommand::preset() const {
  if (heuristics_.empty() || heuristics_ == std::vector<std::string>{"auto"})
    return preset_.value_or("standard");
  for (const std::string name : {"small", "standard", "large"}) {
    if (heuristics_ == std::vector{"pdb:" + name}) return name;
  }
  text::refuse_input(
      "--heuristic: give one of auto, pdb:small, pdb:standard and pdb:large, and not {}",
      text::in_quotes(fmt::format("{}", fmt::join(heuristics_, " "))));
}

SolveOptions PdbCommand::table_options() const {
  const solver::AnyPuzzle& puzzle = *puzzle_.defined();
  SolveOptions options = options_;
  if (preset_ || puzzle.twisty() != nullptr) {
    options.heuristic = {"pdb:" + preset()};
  } else if (heuristics_.empty() || heuristics_ == std::vector<std::string>{"auto"}) {
    options.heuristic = {solver::usual_preset(puzzle)};
  } else {
    options.heuristic = heuristics_;
  }
  options.on_progress = [this](const Progress& progress) { console_.progress(progress); };
  solver::check_options(options, puzzle);
  return options;
}

std::vector<PdbCommand::DerivedTable> PdbCommand::derived_tables(Solver& solver) const {
  std::vector<DerivedTable> tables;
  const auto add = [&](const auto& summaries) {
    for (const auto& table : summaries) {
      if (std::ranges::count(tables, table.file, &DerivedTable::file) == 0)
        tables.push_back({table.file, table.bytes});
    }
  };
  if (const TwistyPuzzle* const twisty = puzzle_.defined()->twisty()) {
    add(summary_of(*twisty, solver, table_options()).tables);
  } else {
    std::ranges::for_each(summary_of(*puzzle_.defined()->rule_set(), solver, table_options()).sums,
                          add);
  }
  return tables;
}

void PdbCommand::print_summary(Solver& solver) const {
  const SolveOptions options = table_options();
  const std::string heuristic = fmt::format("{}", fmt::join(options.heuristic, " "));
  if (const TwistyPuzzle* const twisty = puzzle_.defined()->twisty()) {
    const io::Json record =
        io::twisty_summary_json(*twisty, heuristic, summary_of(*twisty, solver, options));
    return print(record, io::twisty_summary_text(*twisty, record));
  }
  const RulePuzzle& rule_set = *puzzle_.defined()->rule_set();
  const io::Json record =
      io::rule_summary_json(rule_set, heuristic, summary_of(rule_set, solver, options));
  print(record, io::rule_summary_text(record));
}

}  // namespace loyd::cli
