// loyd estimate
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/domains/tiles/partial/problem.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/unsolvable.hpp"

namespace loyd::cli {
namespace {

/// The heuristics that are shown unless the user names some. Those of boards need no tables.
std::vector<std::string> usual_heuristics(const io::BoardEntry& entry) {
  if (entry.puzzle) return {"pdb:small"};
  if (entry.metric == Metric::mtm || partial::is_partial(entry.goal, entry.lock)) {
    return {std::string(solver::tableless_name(entry.metric))};
  }
  std::vector<std::string> names;
  names.reserve(tiles::kClassicHeuristics.size());
  for (const tiles::ClassicInfo& row : tiles::kClassicHeuristics) names.emplace_back(row.name);
  return names;
}

class EstimateCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"estimate", "Print the values of heuristics for given states",
                                     R"(loyd estimate "7 2 4/5 0 6/8 3 1" --goal blank-first)"};

  void add_options(CLI::App& command) {
    add_option(command, "boards", "BOARD|FILE", inputs_,
               "Boards or states, files of them, or - (the default) for standard input");
    puzzle_.add_to(command);
    puzzle_.add_lock_to(command);
    puzzle_.add_definition_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_list_option(command, "--heuristic", "NAME", names_,
                    solver::heuristic_choices() +
                        "; repeat it to compare several. auto is those that need no tables, or "
                        "pdb:small with --puzzle");
    add_resource_options(command);
    add_json_option(command);
  }

  void run() {
    puzzle_.apply_to(options_);
    for (const std::string& name : names_) {
      options_.heuristic = {name};
      solver::check_options(options_, puzzle_.defined());
    }
    if (names_.empty()) names_ = {"auto"};
    options_.on_progress = [this](const Progress& progress) { console_.progress(progress); };
    Solver solver(resources_);
    io::IgnoredFieldNotes ignored_fields = ignored_field_notes();
    for_each_board(inputs_, puzzle_, [&](io::BoardEntry entry, std::optional<double> /*share*/) {
      if (session_.stop.stop_requested()) return false;
      if (entry.has_problem()) ignored_fields.check(entry.request, entry.place);
      answer(solver, std::move(entry));
      return true;
    });
  }

 private:
  static constexpr int kIdWidth = 8;

  void answer(Solver& solver, io::BoardEntry entry) {
    entry.apply_to(options_);
    io::Record record{.entry = std::move(entry),
                      .goal = options_.goal,
                      .solution = {},
                      .metric = options_.metric};
    try {
      if (record.entry.has_problem())
        return print_estimates(record, estimates(solver, record.entry));
    } catch (const solver::Unsolvable& unsolvable) {
      record.solution.emplace().status = Status::unsolvable;
      record.solution->reason = unsolvable.what();
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      record.entry.error = error.what();
    }
    print_refusal(record);
  }

  /// An object with the value of each heuristic under its name.
  io::Json estimates(Solver& solver, const io::BoardEntry& entry) {
    const solver::Problem problem = entry.problem();
    io::Json values = io::Json::object();
    for (const std::string& given : names_) {
      for (const auto& name : given == "auto" ? usual_heuristics(entry) : std::vector{given}) {
        options_.heuristic = {name};
        values[name] = solver::estimate_problem(solver, problem, options_);
      }
    }
    return values;
  }

  /// The text is a table, whose heading is repeated only if a state has other heuristics.
  void print_estimates(const io::Record& record, const io::Json& values) {
    if (json_) {
      io::Json json{{"id", record.entry.id}};
      record.add_problem(json);
      json["status"] = "estimated";
      json["estimates"] = values;
      return console_.print(io::json_line(json));
    }
    std::string heading = fmt::format("{:<{}}", io::problem_noun(record.entry.puzzle), kIdWidth);
    std::string row = fmt::format("{:<{}}", record.entry.id, kIdWidth);
    for (const auto& [name, value] : values.items()) {
      heading += "  " + name;
      row += fmt::format("  {:>{}}", value.dump(), name.size());
    }
    if (heading != heading_) console_.print(heading_ = std::move(heading));
    console_.print(row);
  }

  /// The record is that of an unsolvable state, or of input that is not a state.
  void print_refusal(const io::Record& record) {
    const io::BoardEntry& entry = record.entry;
    print(record.json(), fmt::format("{:<{}}  {}", entry.id, kIdWidth,
                                     record.solution ? "unsolvable" : "invalid"));
    if (!record.solution) return session_.fail(entry.place + ": " + entry.error, Exit::bad_input);
    console_.note(entry.place + ": " + record.solution->reason);
    session_.raise_exit(Exit::no_solution);
  }

  std::vector<std::string> inputs_;
  std::vector<std::string> names_;
  std::string heading_;  // The heading that was printed last.
};

const CommandEntry kEstimateCommand(65, add_command<EstimateCommand>);

}  // namespace
}  // namespace loyd::cli
