// loyd audit
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <span>

#include "engine/search/function_heuristic.hpp"
#include "tools/analysis/audit.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/io/positions/twisty_text.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cli {
namespace {

void check_audited_names(std::span<const std::string> names, Metric metric) {
  for (const std::string& name : names) {
    solver::check_heuristic_name(name, metric);
    if (name == "auto") throw Error(Fault::input, "auto is not one heuristic; name one to audit");
  }
}

analysis::AuditReport audit_graph(const routes::RouteMap& map, routes::Location goal,
                                  const routes::RouteHeuristic& chosen,
                                  const analysis::AuditRequest& request, const Control& control) {
  const GraphDomain domain(map.graph(), goal);
  const auto heuristic = [&](const routes::RouteHeuristic& source, double weight) {
    const auto weighted = [&source, weight](routes::Location location) {
      return weight * source.estimate(location);
    };
    return FunctionHeuristic(domain, weighted, Admissible::unknown);
  };
  const auto name = [&](routes::Location location) { return map.name(location); };
  const auto audited = heuristic(chosen, request.weight);
  const Survey<GraphDomain> truth = survey_graph(domain, control);
  analysis::AuditReport report{
      true, audit(truth, audited, control).as<std::string, double>(name), {}};
  for (const std::string& other_name : request.against) {
    const routes::RouteHeuristic other = map.unchecked_heuristic(other_name, goal);
    report.comparisons.push_back(
        compare(truth, audited, heuristic(other, 1), control).as<std::string, double>(name));
  }
  return report;
}

class AuditCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"audit",
                                     "Check a heuristic's admissibility, consistency and dominance",
                                     "loyd audit --size 3x3 --heuristic linear-conflict"};

  void add_options(CLI::App& command) {
    puzzle_.add_to(command);
    puzzle_.add_definition_to(command);
    puzzle_.add_metric_to(command, request_.metric);
    add_list_option(command, "--heuristic", "NAME", request_.heuristics,
                    "As for solve; repeat it for the maximum of several");
    add_option(command, "--weight", "W", request_.weight, "Multiply the estimates by this (1)")
        ->check(real_number());
    add_list_option(command, "--against", "NAME", request_.against,
                    "A heuristic to compare with (manhattan); repeat it for several");
    add_integer_option(command, "--samples", request_.samples, 1, 1'000'000'000,
                       "Past 10 cells, or with --puzzle: states to check near the goal, and as "
                       "many far from it (100000)");
    graph_ = add_option(command, "file", "FILE", files_.map,
                        "A graph, as for route, in place of --size");
    graph_->excludes("--size", "--goal", "--samples", "--puzzle");
    graph_->needs(
        add_option(command, "--to", "PLACE", to_, "The goal in the graph")->needs(graph_));
    add_route_map_options(command, graph_, files_);
    add_work_options(command);
    add_table_dir_option(command);
    add_json_option(command);
  }

  void run() {
    if (request_.weight > 1e6) throw Error(Fault::input, "the weight must be from 0 to 1000000");
    request_.seed = seed_;
    try {
      if (puzzle_.defined()) return run_on_twisty(*puzzle_.defined());
      graph_->count() > 0 ? run_on_graph() : run_on_tiles();
    } catch (const Error& error) {
      // Tables and files say what they need, but a survey cannot know.
      if (error.what() != describe(StopReason::memory_limit)) throw;
      throw Error(Fault::limit, needs_more_memory("the audit"));
    }
  }

 private:
  void run_on_twisty(const TwistyPuzzle& puzzle) {
    if (request_.heuristics.empty() || request_.heuristics == std::vector<std::string>{"auto"}) {
      request_.heuristics = {"pdb:standard"};
    }
    solver::SolverContext context(resources_);
    const Control control = make_control(context.pool);
    options_.on_progress = control.on_progress;
    const analysis::AuditReport report =
        analysis::audit_twisty(request_, puzzle, context, options_, control);
    io::Json record{{"heuristic", fmt::format("{}", fmt::join(request_.heuristics, " "))},
                    {"weight", request_.weight}};
    record.update(io::puzzle_fields(puzzle));
    print_report(report, std::move(record), " on " + io::puzzle_text(puzzle));
  }

  void run_on_tiles() {
    if (request_.heuristics.empty()) {
      throw Error(Fault::input, "name the heuristic to audit, as in --heuristic linear-conflict");
    }
    check_audited_names(request_.heuristics, request_.metric);
    check_audited_names(request_.against, request_.metric);
    const std::string name = fmt::format("{}", fmt::join(request_.heuristics, " "));
    const bool multi_tile = request_.metric == Metric::mtm;
    const std::string usual(multi_tile ? solver::kSlideBoundName : "manhattan");
    if (request_.against.empty() && name != usual) request_.against = {usual};

    const Size size = puzzle_.required_size();
    const Goal goal = puzzle_.goal();
    solver::SolverContext context(resources_);
    const Control control = make_control(context.pool);
    analysis::AuditReport report;
    context.pool.isolate([&] {
      report = analysis::audit_tiles(request_, tiles::Relabelling(goal.board(size)), context.tables,
                                     control);
    });

    print_report(report,
                 {{"heuristic", name},
                  {"weight", request_.weight},
                  {"size", size.to_string()},
                  {"goal", goal.to_string()},
                  {"metric", metric_name(request_.metric)}},
                 fmt::format(" on {}, goal {}{}", size.to_string(), goal.to_string(),
                             multi_tile ? ", multi-tile moves" : ""));
  }

  void run_on_graph() {
    if (!files_.estimates && !files_.coordinates) {
      throw Error(Fault::input, "give the graph's --estimates FILE or --coordinates FILE to audit");
    }
    if (request_.heuristics.size() > 1) throw Error(Fault::input, "a graph takes one --heuristic");
    ThreadPool pool(resources_.threads);
    Control control = make_control(pool);
    const routes::RouteMap map(files_, control.limits, resources_.on_note);
    control.limits.memory = memory_left(map.bytes());
    const routes::Location goal = map.find(to_);
    const routes::RouteHeuristic chosen = map.unchecked_heuristic(
        request_.heuristics.empty() ? "auto" : request_.heuristics[0], goal);
    print_report(audit_graph(map, goal, chosen, request_, control),
                 {{"heuristic", chosen.name}, {"weight", request_.weight}, {"to", map.name(goal)}},
                 ", goal " + map.name(goal));
  }

  /// `record` and `subject` say what was audited, for the JSON and for the text.
  void print_report(const analysis::AuditReport& report, io::Json record,
                    const std::string& subject) {
    const std::string name = record["heuristic"];
    const std::string times = request_.weight == 1 ? "" : fmt::format(" times {}", request_.weight);
    analysis::add_audit(record, report, request_.against);
    print(record, fmt::format("heuristic:  {}{}{}\n{}", name, times, subject,
                              analysis::audit_text(report, request_.against)));
    if (!report.audit.passed()) session_.raise_exit(Exit::no_solution);
  }

  analysis::AuditRequest request_;
  CLI::Option* graph_ = nullptr;
  routes::RouteMapFiles files_;
  std::string to_;
};

const CommandEntry kAuditCommand(70, add_command<AuditCommand>);

}  // namespace
}  // namespace loyd::cli
