#include "tools/io/graphs/query_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "tools/io/graphs/csv_table.hpp"

namespace loyd::io {
namespace {

bool is_scenario_list(text::TextFile& file) {
  const auto head = file.head();
  std::string_view first = head.empty() ? "" : head[0];
  return file.has_extension(".scen") ||
         (text::take_word(first) == "version" && text::to_number<double>(text::trimmed(first)));
}

/// The fields are counted from the end, because the name of the map may have spaces.
bool read_scenario(text::TextFile& file, const Grid& grid, QueryRow& query) {
  std::vector<std::string_view> words;
  while (words.empty() || words[0] == "version" || words[0][0] == '#') {
    auto line = file.next();
    if (!line) return false;
    for (words.clear(); !text::trimmed(*line).empty();) words.push_back(text::take_word(*line));
  }
  if (words.size() < 9) {
    throw file.error("a scenario has 9 fields: bucket, map, width, height, x, y, x, y and cost");
  }
  const auto field = std::span(words).last(7);
  if (text::to_number<int>(field[0]) != grid.width() ||
      text::to_number<int>(field[1]) != grid.height()) {
    throw file.error(fmt::format("the scenario is for a map of {} by {}, but this one is {} by {}",
                                 text::in_quotes(field[0]), text::in_quotes(field[1]), grid.width(),
                                 grid.height()));
  }
  query.from = fmt::format("{},{}", field[2], field[3]);
  query.to = fmt::format("{},{}", field[4], field[5]);
  const auto cost = text::to_number<double>(field[6]);
  if (!cost || !std::isfinite(*cost)) {
    throw file.error("the cost " + text::in_quotes(field[6]) + " is not a number");
  }
  query.expected = cost;
  return true;
}

std::vector<ColumnHeadings> query_headings() {
  std::vector<ColumnHeadings> headings = edge_headings();
  headings[2] = {"expected", "cost distance", ColumnHeadings::Suffix::any, true};
  return headings;
}

struct QueryTable {
  explicit QueryTable(text::TextFile& file)
      : table(file, headings, "use the headings from,to or from,to,expected") {}

  bool read(QueryRow& query) {
    if (!table.next()) return false;
    table.check_width(3);
    query.from = table.name(from);
    query.to = table.name(to);
    if (expected && !table.row()[expected->index].empty()) {
      query.expected = table.non_negative(*expected);
    }
    return true;
  }

  std::vector<ColumnHeadings> headings = query_headings();
  CsvTable table;
  CsvColumn from = table.require(headings[0], 0);
  CsvColumn to = table.require(headings[1], 1);
  std::optional<CsvColumn> expected =
      table.has_header() ? table.find(headings[2]) : CsvColumn{2, "expected"};
};

}  // namespace

void for_each_query(text::TextFile& file, const Grid* grid,
                    const std::function<bool(QueryRow)>& visit) {
  std::optional<QueryTable> csv;
  if (!is_scenario_list(file)) {
    csv.emplace(file);
  } else if (grid == nullptr) {
    throw file.error(0, "these scenarios are for a grid map; a graph takes rows of from,to");
  }
  for (bool first = true, more = true; more; first = false) {
    QueryRow query;
    try {
      more = csv ? csv->read(query) : read_scenario(file, *grid, query);
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      query.error = error.what();
    }
    if (!more && first) throw file.error(0, "it holds no query");
    query.prefix = file.error(csv ? csv->table.row().line : file.line(), "").what();
    more = more && visit(std::move(query));
  }
}

}  // namespace loyd::io
