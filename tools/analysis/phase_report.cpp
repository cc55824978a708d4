#include "tools/analysis/phase_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loyd::analysis {
namespace {

std::string phase_row(std::string_view name, std::string_view yours, std::string_view best,
                      std::string_view loss, std::string_view rest = {}) {
  return fmt::format("\n{:<10} {:>6} {:>6} {:>6}{}{}", name, yours, best, loss,
                     rest.empty() ? "" : "  ", rest);
}

std::string phase_remarks(const PlayedPhase& phase) {
  std::string text;
  const auto add = [&](bool applies, std::string_view remark) {
    if (applies) text += fmt::format("\n{}: {}", phase.name, remark);
  };
  add(!phase.is_finished, "the moves end before this phase does");
  add(phase.moves_locked_tiles,
      "you moved tiles of an earlier phase, which the best solution may not");
  add(phase.best.status == Status::unsolvable,
      "it cannot be solved with the earlier phases locked");
  add(!phase.is_decided(),
      fmt::format("the best is not proved; no solution has fewer than {} moves",
                  phase.best.lower_bound));
  return text;
}

}  // namespace

io::Json phases_json(const PhaseAnalysis& analysis, Notation notation) {
  io::Json list = io::Json::array();
  for (const PlayedPhase& phase : analysis.phases) {
    io::Json& json = list.emplace_back();
    json["name"] = phase.name;
    json["board"] = phase.start.to_string();
    json["goal"] = phase.goal.to_string();
    json["finished"] = phase.is_finished;
    json["length"] = phase.length;
    json["moves"] = format_moves(phase.start, phase.tiles, notation);
    json["moved_locked"] = phase.moves_locked_tiles;
    json["status"] = status_name(phase.best.status);
    if (phase.best.status != Status::unsolvable) json["lower_bound"] = phase.best.lower_bound;
    if (!phase.best.solved()) continue;
    json["best_length"] = phase.best.length;
    json["best_moves"] = format_moves(phase.start, phase.best.tiles, notation);
    if (phase.loss()) json["loss"] = *phase.loss();
  }
  return list;
}

std::string phases_text(const PhaseAnalysis& analysis, Notation notation) {
  if (analysis.phases.empty()) return {};
  std::string table = phase_row("phase", "yours", "best", "loss",
                                "a best solution, with the earlier phases locked");
  std::string remarks;
  int length = 0;
  int loss = 0;
  bool is_proved = true;
  for (const PlayedPhase& phase : analysis.phases) {
    const std::string_view unproved_mark = phase.is_decided() ? "" : "?";
    table +=
        phase_row(phase.name, std::to_string(phase.length),
                  phase.best.solved() ? fmt::format("{}{}", phase.best.length, unproved_mark) : "-",
                  phase.loss() ? fmt::format("{}{}", *phase.loss(), unproved_mark) : "-",
                  format_moves(phase.start, phase.best.tiles, notation, /*run_length=*/true));
    remarks += phase_remarks(phase);
    length += phase.length;
    loss += phase.loss().value_or(0);
    is_proved &= phase.is_decided();
  }
  const std::string_view unproved_mark = is_proved ? "" : "?";
  if (analysis.phases.size() > 1 &&
      std::ranges::all_of(analysis.phases, [](const auto& it) { return it.loss().has_value(); })) {
    table += phase_row("all", std::to_string(length), "", fmt::format("{}{}", loss, unproved_mark));
  }
  return table + remarks;
}

void PhaseMeans::add(const PhaseAnalysis& analysis) {
  for (const PlayedPhase& phase : analysis.phases) {
    if (!phase.loss()) continue;
    const Kind kind{phase.goal.size, analysis.metric, analysis.method};
    const auto same_kind = std::ranges::equal_range(totals_, kind, {}, &PhaseTotal::kind);
    auto total = std::ranges::find(same_kind, phase.name, &PhaseTotal::name);
    if (total == same_kind.end()) total = totals_.insert(total, {kind, phase.name});
    ++total->solves;
    total->unproved += phase.is_decided() ? 0 : 1;
    total->length += phase.length;
    total->loss += *phase.loss();
  }
}

io::Json PhaseMeans::json() const {
  io::Json list = io::Json::array();
  for (const PhaseTotal& total : totals_) {
    list.push_back({{"size", total.kind.size.to_string()},
                    {"metric", metric_name(total.kind.metric)},
                    {"phase_method", phase_method_name(total.kind.method)},
                    {"name", total.name},
                    {"solves", total.solves},
                    {"unproved", total.unproved},
                    {"mean_length", total.mean(total.length)},
                    {"mean_best_length", total.mean(total.length - total.loss)},
                    {"mean_loss", total.mean(total.loss)}});
  }
  return list;
}

std::string PhaseMeans::text() const {
  std::string text;
  for (const Kind* last = nullptr; const PhaseTotal& total : totals_) {
    if (last == nullptr || *last != total.kind) {
      last = &total.kind;
      text += fmt::format("\nmeans for {} by {}{}", last->size.to_string(),
                          last->method == PhaseMethod::listed ? "the listed goals"
                                                              : phase_method_name(last->method),
                          last->metric == Metric::mtm ? ", in multi-tile moves" : "");
      text += phase_row("phase", "yours", "best", "loss", "solves");
    }
    const auto mean = [&](std::int64_t sum) { return fmt::format("{:.1f}", total.mean(sum)); };
    text +=
        phase_row(total.name, mean(total.length), mean(total.length - total.loss), mean(total.loss),
                  total.unproved == 0
                      ? std::to_string(total.solves)
                      : fmt::format("{}, of which {} not proved", total.solves, total.unproved));
  }
  return text;
}

}  // namespace loyd::analysis
