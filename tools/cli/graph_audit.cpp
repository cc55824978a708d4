#include "tools/cli/graph_audit.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/search/function_heuristic.hpp"
#include "tools/analysis/audit_record.hpp"
#include "tools/cli/graph_options.hpp"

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
  for (const std::string& rival : request.rivals) {
    const routes::RouteHeuristic other = map.unchecked_heuristic(rival, goal);
    report.comparisons.push_back(
        compare(truth, audited, heuristic(other, 1), control).as<std::string, double>(name));
  }
  return report;
}

}  // namespace

void GraphAudit::add_to(CLI::App& command) {
  file_ = command.add_option("file", files_.map, "A graph, as for route, in place of --size")
              ->type_name("FILE")
              ->excludes("--size", "--goal", "--samples");
  file_->needs(
      command.add_option("--to", goal_, "The goal in the graph")->type_name("PLACE")->needs(file_));
  add_route_map_options(command, file_, files_);
}

void GraphAudit::run(const analysis::AuditRequest& request, const WorkOptions& work, bool json,
                     Session& session) const {
  if (!files_.estimates && !files_.coordinates) {
    throw Error(Fault::input, "give the graph's --estimates FILE or --coordinates FILE to audit");
  }
  if (request.heuristics.size() > 1) throw Error(Fault::input, "a graph takes one --heuristic");
  ThreadPool pool(work.resources.threads);
  Control control = work.control(pool, session);
  const routes::RouteMap map(files_, control.limits, work.resources.on_note);
  control.limits.memory -= std::min(control.limits.memory, map.bytes());
  const routes::Location goal = map.find(goal_);
  const routes::RouteHeuristic chosen =
      map.unchecked_heuristic(request.heuristics.empty() ? "auto" : request.heuristics[0], goal);
  const analysis::AuditReport report = audit_graph(map, goal, chosen, request, control);

  if (json) {
    io::Json record = {
        {"heuristic", chosen.name}, {"weight", request.weight}, {"to", map.name(goal)}};
    analysis::add_audit(record, report, request.rivals);
    session.console.print(io::json_line(record));
  } else {
    const std::string times = request.weight == 1 ? "" : fmt::format(" times {}", request.weight);
    session.console.print(fmt::format("heuristic:  {}{}, goal {}\n{}", chosen.name, times,
                                      map.name(goal),
                                      analysis::audit_text(report, request.rivals)));
  }
  if (!report.audit.passed()) session.met(Exit::no_solution);
}

}  // namespace loyd::cli
