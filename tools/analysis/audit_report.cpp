// The report of an audit, as JSON and as text.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cassert>

#include "tools/analysis/audit.hpp"
#include "tools/io/records/trace_line.hpp"

namespace loyd::analysis {
namespace {

using NamedExcess = Excess<std::string, double>;

/// The worst case, whose two numbers get the field names `high` and `low`.
io::Json worst_json(const NamedExcess& excess, const char* high, const char* low) {
  if (!excess.worst) return nullptr;
  const auto& worst = *excess.worst;
  io::Json json = {{"state", worst.state}, {high, io::plain_number(worst.high)}};
  if (worst.next) {
    json["next"] = *worst.next;
    json["cost"] = io::plain_number(worst.step);
  }
  json[low] = io::plain_number(worst.low - worst.step);
  return json;
}

double mean_of(double sum, std::uint64_t count) {
  return sum / static_cast<double>(std::max<std::uint64_t>(count, 1));
}

}  // namespace

void add_audit(io::Json& json, const AuditReport& report, std::span<const std::string> against) {
  const auto& audit = report.audit;
  json["exhaustive"] = report.exhaustive;
  json["states"] = audit.states;
  json["moves"] = audit.moves;
  json["measured"] = audit.measured;
  json["mean_estimate"] = mean_of(audit.estimate_sum, audit.measured);
  json["mean_distance"] = mean_of(audit.distance_sum, audit.measured);
  json["admissible"] = audit.overestimates.count == 0;
  json["overestimates"] = audit.overestimates.count;
  json["overestimate"] = worst_json(audit.overestimates, "estimate", "distance");
  json["consistent"] = audit.inconsistencies.count == 0;
  json["inconsistencies"] = audit.inconsistencies.count;
  json["inconsistency"] = worst_json(audit.inconsistencies, "estimate", "next_estimate");
  assert(report.comparisons.size() == against.size());
  io::Json& comparisons = json["comparisons"] = io::Json::array();
  for (std::size_t i = 0; i < against.size(); ++i) {
    const auto& [above, below] = report.comparisons[i];
    comparisons.push_back({{"against", against[i]},
                           {"dominates", below.count == 0},
                           {"above", above.count},
                           {"below", below.count},
                           {"counterexample", worst_json(below, "other_estimate", "estimate")}});
  }
}

std::string audit_text(const AuditReport& report, std::span<const std::string> against) {
  const auto& audit = report.audit;
  const char* const passed = report.exhaustive ? "yes" : "no fault in the sample";
  std::string text = fmt::format(
      "checked:    {} {} states and {} moves\nmean:       estimate {:.2f}, distance {:.2f}, over "
      "the {} states of known distance",
      report.exhaustive ? "all" : "a sample of", audit.states, audit.moves,
      mean_of(audit.estimate_sum, audit.measured), mean_of(audit.distance_sum, audit.measured),
      audit.measured);
  text += "\nadmissible: ";
  if (const auto& worst = audit.overestimates.worst) {
    text +=
        fmt::format("no; too high at {} states\n  {} is estimated at {:.10g}, but is {:.10g} away",
                    audit.overestimates.count, worst->state, worst->high, worst->low);
  } else {
    text += passed;
  }
  text += "\nconsistent: ";
  if (const auto& worst = audit.inconsistencies.worst) {
    text += fmt::format(
        "no; falls too fast over {} moves\n  {} is estimated at {:.10g}, but a move of cost "
        "{:.10g} leads to {}, at {:.10g}",
        audit.inconsistencies.count, worst->state, worst->high, worst->step, *worst->next,
        worst->low - worst->step);
  } else {
    text += passed;
  }
  for (std::size_t i = 0; i < against.size(); ++i) {
    const auto& [above, below] = report.comparisons[i];
    const char* const dominates = report.exhaustive ? "yes" : "in the sample";
    text += fmt::format("\ndominates {}: {}; higher at {} states, lower at {}", against[i],
                        below.worst ? "no" : dominates, above.count, below.count);
    if (const auto& worst = below.worst) {
      text += fmt::format("\n  {} is estimated at {:.10g}, and by {} at {:.10g}", worst->state,
                          worst->low, against[i], worst->high);
    }
  }
  return text;
}

}  // namespace loyd::analysis
