// loyd audit
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <span>

#include "tools/analysis/audit_record.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/graph_audit.hpp"
#include "tools/cli/work_options.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cli {
namespace {

struct AuditArguments {
  PuzzleOptions puzzle;
  GraphAudit graph;
  WorkOptions work;
  analysis::AuditRequest request;
  bool json = false;
};

void check_audited_names(std::span<const std::string> names, Metric metric) {
  for (const std::string& name : names) {
    solver::check_heuristic_name(name, metric);
    if (name == "auto") throw Error(Fault::input, "auto is not one heuristic; name one to audit");
  }
}

void run_tile_audit(const AuditArguments& arguments, Session& session) {
  analysis::AuditRequest request = arguments.request;
  request.seed = arguments.work.seed;
  if (request.heuristics.empty()) {
    throw Error(Fault::input, "name the heuristic to audit, as in --heuristic linear-conflict");
  }
  check_audited_names(request.heuristics, request.metric);
  check_audited_names(request.rivals, request.metric);
  const std::string name = fmt::format("{}", fmt::join(request.heuristics, " "));
  const bool slides = request.metric == Metric::mtm;
  const std::string usual(slides ? solver::kSlideBoundName : "manhattan");
  if (request.rivals.empty() && name != usual) request.rivals = {usual};

  const Size size = arguments.puzzle.required_size();
  const Goal goal = arguments.puzzle.goal();
  solver::SolverContext context(arguments.work.resources);
  const Control control = arguments.work.control(context.pool, session);
  analysis::AuditReport report;
  context.pool.isolate([&] {
    report = analysis::audit_tiles(request, tiles::Relabelling(goal.board(size)), context.tables,
                                   control);
  });

  if (arguments.json) {
    io::Json json = {{"heuristic", name},
                     {"weight", request.weight},
                     {"size", size.to_string()},
                     {"goal", goal.to_string()},
                     {"metric", metric_name(request.metric)}};
    analysis::add_audit(json, report, request.rivals);
    session.console.print(io::json_line(json));
  } else {
    const std::string times = request.weight == 1 ? "" : fmt::format(" times {}", request.weight);
    session.console.print(fmt::format(
        "heuristic:  {}{} on {}, goal {}{}\n{}", name, times, size.to_string(), goal.to_string(),
        slides ? ", multi-tile moves" : "", analysis::audit_text(report, request.rivals)));
  }
  if (!report.audit.passed()) session.met(Exit::no_solution);
}

void run_audit(const AuditArguments& arguments, Session& session) {
  const bool in_range = arguments.request.weight >= 0 && arguments.request.weight <= 1e6;
  if (!in_range) throw Error(Fault::input, "the weight must be from 0 to 1000000");
  if (arguments.graph.wanted()) {
    arguments.graph.run(arguments.request, arguments.work, arguments.json, session);
  } else {
    run_tile_audit(arguments, session);
  }
}

void add_audit_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "audit", "Check a heuristic's admissibility, consistency and dominance",
                  "loyd audit --size 3x3 --heuristic linear-conflict");
  auto arguments = std::make_shared<AuditArguments>();
  analysis::AuditRequest& request = arguments->request;
  arguments->puzzle.add_to(command);
  add_metric_option(command, request.metric);
  command
      .add_option("--heuristic", request.heuristics,
                  "As for solve; repeat it for the maximum of several")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command.add_option("--weight", request.weight, "Multiply the estimates by this (1)")
      ->type_name("W")
      ->check(real_number());
  command
      .add_option("--against", request.rivals,
                  "A heuristic to compare with (manhattan); repeat it for several")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option("--samples", request.samples,
                  "Past 10 cells: boards to check near the goal, and as many far from it (100000)")
      ->type_name("N")
      ->transform(whole_number(1, 1'000'000'000));
  arguments->graph.add_to(command);
  arguments->work.add_to(command);
  add_table_dir_option(command, arguments->work.resources.table_dir);
  arguments->work.resources.on_note = [&](const std::string& text) { session.console.note(text); };
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_audit(*arguments, session); });
}

const CommandEntry kAuditCommand(70, add_audit_command);

}  // namespace
}  // namespace loyd::cli
