#include "tools/analysis/audit_record.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::analysis {
namespace {

std::string audited_name(const AuditRequest& request) {
  return fmt::format("{}", fmt::join(request.heuristics, " "));
}

}  // namespace

io::Json AuditRecord::json() const {
  io::Json json{{"heuristic", audited_name(request)}, {"weight", request.weight}};
  json.update(subject_fields);
  add_audit(json, report, request.against);
  return json;
}

std::string AuditRecord::text() const {
  return fmt::format("heuristic:  {}{}{}\n{}", audited_name(request),
                     request.weight == 1 ? "" : fmt::format(" times {}", request.weight),
                     subject_text, audit_text(report, request.against));
}

void check_audit_request(const AuditRequest& request) {
  if (request.weight > 1e6) throw Error(Fault::input, "the weight must be from 0 to 1000000");
  if (request.samples == 0) throw Error(Fault::input, "an audit needs at least 1 sample");
}

AuditRecord record_tile_audit(AuditRequest request, Size size, const Goal& goal,
                              solver::SolverContext& context, const Control& control) {
  if (request.heuristics.empty()) {
    throw Error(Fault::input, "name the heuristic to audit, as in --heuristic linear-conflict");
  }
  for (const auto* const names : {&request.heuristics, &request.against}) {
    for (const std::string& name : *names) {
      if (!request.functions.contains(name)) solver::check_heuristic_name(name, request.metric);
      if (name == "auto") throw Error(Fault::input, "auto is not one heuristic; name one to audit");
    }
  }
  const std::string usual(solver::tableless_name(request.metric));
  if (request.against.empty() && audited_name(request) != usual) request.against = {usual};

  AuditReport report;
  context.pool.isolate([&] {
    report = audit_tiles(request, tiles::Relabelling(goal.board(size)), context.tables, control);
  });
  const Metric metric = request.metric;
  return {std::move(request),
          std::move(report),
          {{"size", size.to_string()}, {"goal", goal.to_string()}, {"metric", metric_name(metric)}},
          fmt::format(" on {}, goal {}{}", size.to_string(), goal.to_string(),
                      metric == Metric::mtm ? ", multi-tile moves" : "")};
}

AuditRecord record_puzzle_audit(AuditRequest request, const solver::AnyPuzzle& puzzle,
                                solver::SolverContext& context, const SolveOptions& options,
                                const Control& control) {
  if (request.heuristics.empty() || request.heuristics == std::vector<std::string>{"auto"}) {
    request.heuristics = {solver::usual_preset(puzzle)};
  }
  AuditReport report = audit_puzzle(request, puzzle, context, options, control);
  return {std::move(request), std::move(report), io::puzzle_fields(puzzle),
          " on " + io::puzzle_text(puzzle)};
}

}  // namespace loyd::analysis
