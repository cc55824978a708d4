#include "tools/io/records/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iterator>

#include "tools/io/records/work_fields.hpp"

namespace loyd::io {
namespace {

void add_work(Json& json, const Solution& solution) {
  WorkFields{solution.algorithm,    solution.heuristic, solution.counters, solution.stored,
             solution.stored_bytes, solution.threads,   solution.seconds,  solution.setup_seconds}
      .add_to(json);
  Json& iterations = json["iterations"] = Json::array();
  for (const auto& [bound, counters] : solution.iterations) {
    Json& iteration = iterations.emplace_back();
    iteration["bound"] = bound;
    WorkFields::add_counters(iteration, counters);
  }
}

void add_solutions(Json& json, const Solution& solution) {
  if (solution.solutions) {
    json["solutions"] = *solution.solutions;
  } else if (solution.solutions_at_least > 0) {
    json["solutions_at_least"] = solution.solutions_at_least;
  }
  if (solution.all_tiles) json["all_tiles"] = *solution.all_tiles;
  if (solution.cut_short) json["reason"] = solution.reason;
}

/// "; 3 solutions", if they were counted.
std::string count_remark(const Solution& solution) {
  const std::uint64_t count = solution.solutions.value_or(solution.solutions_at_least);
  if (count == 0) return {};
  std::string text = fmt::format("; {}{} solution{}", solution.solutions ? "" : "at least ", count,
                                 count == 1 ? "" : "s");
  if (solution.all_tiles && solution.all_tiles->size() < count) {
    text += fmt::format(", {} listed", solution.all_tiles->size());
  }
  return text;
}

}  // namespace

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json Record::json() const { return json(true); }

/// As a tree, millions of tiles would take many times the memory of their text. Quotes are escaped
/// inside strings, so the key is found nowhere else.
std::string Record::line() const {
  constexpr std::string_view kKey = R"("tiles":[)";
  std::string text = json_line(json(false));
  if (const std::size_t at = text.find(kKey); at != std::string::npos) {
    const std::string tail = text.substr(at + kKey.size());
    text.resize(at + kKey.size());
    text.reserve(text.size() + (6 * solution->tiles.size()) + tail.size());
    fmt::format_to(std::back_inserter(text), "{}{}", fmt::join(solution->tiles, ","), tail);
  }
  return text;
}

Json Record::json(bool with_tiles) const {
  Json json = Json::object();
  // An object that outgrows its room copies every value in it.
  json.get_ref<Json::object_t&>().reserve(24);
  json["id"] = entry.id;
  if (entry.board) {
    json["board"] = entry.board->to_string();
    json["size"] = entry.board->size().to_string();
  }
  json["goal"] = goal.to_string();
  json["metric"] = metric_name(metric);
  if (!solution || !entry.board) {
    json["status"] = "invalid";
    json["error"] = entry.place + ": " + entry.error;
    return json;
  }
  json["status"] = status_name(solution->status);
  if (solution->solved()) json["length"] = solution->length;
  if (solution->status != Status::unsolvable) json["lower_bound"] = solution->lower_bound;
  if (solution->solved()) {
    json["tiles"] = with_tiles ? Json(solution->tiles) : Json::array();
    json["moves"] = format_moves(*entry.board, solution->tiles, notation, run_length);
    json["notation"] = notation_name(notation);
    add_solutions(json, *solution);
  } else {
    json["reason"] = solution->reason;
  }
  if (solution->status != Status::unsolvable) add_work(json, *solution);
  return json;
}

std::string Record::heading() const {
  if (!solution || !solution->solved() || !entry.board) return {};
  const std::string name = goal.to_string();
  const Size size = entry.board->size();
  const bool spell_out = !goal.size() && size.cells() <= 36;
  return fmt::format(
      "goal:  {}{}\nmoves: {}{}", name, spell_out ? " (" + goal.board(size).to_string() + ")" : "",
      notation_meaning(notation),
      metric == Metric::mtm ? "\nmetric: tiles that slide together are one move" : "");
}

std::string Record::text() const {
  if (!solution || !entry.board) return fmt::format("board {}: invalid", entry.id);
  if (solution->status == Status::unsolvable) return fmt::format("board {}: unsolvable", entry.id);
  if (!solution->solved()) {
    return fmt::format("board {}: stopped; a solution has at least {} moves", entry.id,
                       solution->lower_bound);
  }
  const std::string proof =
      solution->status == Status::optimal
          ? "optimal" + count_remark(*solution)
          : fmt::format("not proved optimal; at least {}", solution->lower_bound);
  std::string text = fmt::format("board {}: {} move{} ({})", entry.id, solution->length,
                                 solution->length == 1 ? "" : "s", proof);
  if (solution->length == 0) return text;
  if (!solution->all_tiles)
    return text + "  " + format_moves(*entry.board, solution->tiles, notation, run_length);
  for (const auto& tiles : *solution->all_tiles)
    text += "\n  " + format_moves(*entry.board, tiles, notation, run_length);
  return text;
}

}  // namespace loyd::io
