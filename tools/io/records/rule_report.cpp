#include "tools/io/records/rule_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <system_error>
#include <vector>

#include "engine/base/count_of.hpp"
#include "engine/base/memory.hpp"
#include "tools/io/positions/puzzle_text.hpp"

namespace loyd::io {
namespace {

using ValueNames = std::vector<std::string>;

/// What an abstraction does to the values of one variable.
Json value_classes_json(const RulePuzzle& puzzle, const rules::Abstraction& abstraction,
                        std::size_t variable) {
  const ValueNames& names = puzzle.value_names(variable);
  const std::vector<rules::Value>& map = abstraction.maps[variable];
  ValueNames kept;
  ValueNames counted;
  std::map<rules::Value, ValueNames> classes;
  for (std::size_t value = 0; value < names.size(); ++value) {
    (std::ranges::count(map, map[value]) == 1 ? kept : classes[map[value]]).push_back(names[value]);
    if (!abstraction.owned.empty() && abstraction.owned[variable][map[value]] != 0) {
      counted.push_back(names[value]);
    }
  }
  Json merged = Json::array();
  for (const auto& [abstract, values] : classes) merged.push_back(values);
  Json json{{"told_apart", kept}, {"merged", merged}};
  if (abstraction.split != rules::CostSplit::none) json["counts"] = counted;
  return json;
}

/// Variables that the abstraction treats alike share an entry. They count from 1.
void add_abstraction(Json& table, const RulePuzzle& puzzle, const rules::Abstraction& abstraction) {
  std::vector<std::size_t> dropped;
  std::vector<std::pair<Json, std::vector<std::size_t>>> groups;
  for (std::size_t v = 0; v < puzzle.variables(); ++v) {
    if (std::ranges::max(abstraction.maps[v]) == 0) {
      dropped.push_back(v + 1);
      continue;
    }
    Json classes = value_classes_json(puzzle, abstraction, v);
    auto group = std::ranges::find_if(groups, [&](const auto& it) { return it.first == classes; });
    if (group == groups.end())
      group = groups.emplace(group, std::move(classes), std::vector<std::size_t>());
    group->second.push_back(v + 1);
  }
  table["cost_split"] =
      std::array{"none", "first_variable", "last_variable"}[static_cast<int>(abstraction.split)];
  table["dropped"] = dropped;
  table["kept"] = Json::array();
  for (const auto& [classes, variables] : groups) {
    table["kept"].emplace_back(Json{{"variables", variables}}).update(classes);
  }
}

/// As in "variables 1-8, 12". The numbers must rise.
std::string variables_text(const std::vector<std::size_t>& numbers) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(numbers[first])
                                 : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::format("variable{} {}", numbers.size() == 1 ? "" : "s", fmt::join(runs, ", "));
}

std::string kept_variables_text(const Json& group) {
  std::vector<std::string> clauses;
  const auto add = [&](const char* verb, const Json& values) {
    if (values.empty()) return;
    clauses.push_back(fmt::format("{} {}", verb, fmt::join(values.get<ValueNames>(), " ")));
  };
  if (group["merged"].empty()) {
    clauses.emplace_back("tells all values apart");
  } else {
    add("tells apart", group["told_apart"]);
  }
  for (const Json& values : group["merged"]) add("merges", values);
  if (group.contains("counts")) add("counts the moves of", group["counts"]);
  return fmt::format("\n  {}: {}", variables_text(group["variables"]), fmt::join(clauses, "; "));
}

std::string rule_table_text(const Json& table, std::size_t number) {
  std::string text = fmt::format("\n\ntable {}: {}, {}", number, table.value("file", ""),
                                 table["built"] ? "built" : "not built");
  for (const Json& group : table["kept"]) text += kept_variables_text(group);
  if (!table["dropped"].empty()) {
    text += fmt::format("\n  {}: dropped", variables_text(table["dropped"]));
  }
  if (table["cost_split"] != "none") {
    text += fmt::format(
        "\n  A move belongs to the value that it takes from the {} variable that it changes.",
        table["cost_split"] == "first_variable" ? "first" : "last");
  }
  return text + fmt::format("\n  It has {} entries, in {}.", table["entries"].dump(),
                            format_bytes(table["bytes"]));
}

std::string combination_text(const Json& sums) {
  std::vector<std::string> terms;
  for (const Json& sum : sums) {
    terms.push_back(
        fmt::format("table {}", fmt::join(sum.get<std::vector<std::size_t>>(), " + table ")));
  }
  if (terms.size() == 1) return fmt::format("\n\nThe estimate is {}.", terms.front());
  return fmt::format("\n\nThe estimate is the largest of:\n  {}", fmt::join(terms, "\n  "));
}

std::string pruning_text(const Json& record) {
  if (record["automaton_states"] == 1) return "none";
  const std::size_t length = record["pruned_length"];
  return fmt::format("an automaton of {} skips redundant sequences{}",
                     count_of(record["automaton_states"], "state"),
                     length == 0 ? "" : " of up to " + count_of(length, "move"));
}

}  // namespace

Json rule_summary_json(const RulePuzzle& puzzle, const std::string& heuristic,
                       const solver::RuleSummary& summary) {
  Json tables = Json::array();
  Json sums = Json::array();
  std::set<std::filesystem::path> files;
  std::uint64_t bytes = 0;
  for (const std::vector<solver::RuleTableSummary>& sum : summary.sums) {
    Json& numbers = sums.emplace_back(Json::array());
    for (const solver::RuleTableSummary& table : sum) {
      std::error_code unknown;
      Json json{{"file", table.file.filename().string()},
                {"path", table.file.string()},
                {"built", std::filesystem::exists(table.file, unknown)},
                {"entries", table.entries},
                {"bytes", table.bytes}};
      add_abstraction(json, puzzle, table.abstraction);
      const auto number = std::find(tables.begin(), tables.end(), json) - tables.begin() + 1;
      if (number > std::ssize(tables)) tables.push_back(std::move(json));
      numbers.push_back(number);
      if (files.insert(table.file).second) bytes += table.bytes;
    }
  }
  Json json = puzzle_fields(puzzle);
  json.update({{"heuristic", heuristic},
               {"variables", puzzle.variables()},
               {"rules", puzzle.move_names().size()},
               {"goals", puzzle.structure()->goals.size()},
               {"reversible", summary.is_reversible},
               {"automaton_states", summary.automaton_states},
               {"pruned_length", summary.pruned_length},
               {"twisty_tables", summary.uses_twisty_tables},
               {"bytes", bytes},
               {"tables", tables},
               {"sums", sums}});
  return json;
}

std::string rule_summary_text(const Json& record) {
  const Json& tables = record["tables"];
  std::string text = fmt::format(
      "puzzle:    {}, with {}, {} and {}\n"
      "rules:     {}\n"
      "pruning:   {}\n"
      "heuristic: {}, which has {} of {} in all",
      record.value("puzzle", ""), count_of(record["variables"], "variable"),
      count_of(record["rules"], "rule"), count_of(record["goals"], "goal"),
      record["reversible"] ? "each can be undone" : "not all can be undone", pruning_text(record),
      record.value("heuristic", ""), count_of(tables.size(), "table"),
      format_bytes(record["bytes"]));
  for (std::size_t i = 0; i < tables.size(); ++i) text += rule_table_text(tables[i], i + 1);
  if (tables.empty()) return text;
  text += combination_text(record["sums"]);
  if (record["twisty_tables"]) {
    text += "\nThe rules only permute, so the tables are those of a twisty puzzle.";
  }
  return text;
}

}  // namespace loyd::io
