// loyd audit
#include <nlohmann/json.hpp>

#include "engine/search/function_heuristic.hpp"
#include "tools/analysis/audit_record.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cli {
namespace {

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
    puzzle_.add_with_complete_goal_to(command);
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
    analysis::check_audit_request(request_);
    request_.seed = seed_;
    try {
      if (puzzle_.defined()) return run_on_puzzle(*puzzle_.defined());
      graph_->count() > 0 ? run_on_graph() : run_on_tiles();
    } catch (const Error& error) {
      // Tables and files say what they need, but a survey cannot know.
      if (error.what() != describe(StopReason::memory_limit)) throw;
      throw Error(Fault::limit, needs_more_memory("the audit"));
    }
  }

 private:
  void run_on_puzzle(const solver::AnyPuzzle& puzzle) {
    solver::SolverContext context(resources_);
    const Control control = make_control(context.pool);
    options_.on_progress = control.on_progress;
    print_record(analysis::record_puzzle_audit(request_, puzzle, context, options_, control));
  }

  void run_on_tiles() {
    solver::SolverContext context(resources_);
    print_record(analysis::record_tile_audit(request_, puzzle_.required_size(), puzzle_.goal(),
                                             context, make_control(context.pool)));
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
    request_.heuristics = {std::string(chosen.name)};
    print_record({request_,
                  audit_graph(map, goal, chosen, request_, control),
                  {{"to", map.name(goal)}},
                  ", goal " + map.name(goal)});
  }

  void print_record(const analysis::AuditRecord& record) {
    print(record.json(), record.text());
    if (!record.report.audit.passed()) session_.raise_exit(Exit::no_solution);
  }

  analysis::AuditRequest request_;
  CLI::Option* graph_ = nullptr;
  routes::RouteMapFiles files_;
  std::string to_;
};

const CommandEntry kAuditCommand(70, add_command<AuditCommand>);

}  // namespace
}  // namespace loyd::cli
