#include "loyd/tools/io/query_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "loyd/tools/io/csv_table.hpp"

namespace loyd {
namespace {

bool is_scenario_list(TextFile& file) {
  const auto head = file.head();
  std::string_view first = head.empty() ? "" : head[0];
  return file.has_extension(".scen") ||
         (take_word(first) == "version" && to_number<double>(trimmed(first)));
}

/// The fields are counted from the end, because the name of the map may have spaces.
bool read_scenario(TextFile& file, const Grid& grid, QueryRow& query) {
  std::vector<std::string_view> words;
  while (words.empty() || words[0] == "version" || words[0][0] == '#') {
    auto line = file.next();
    if (!line) return false;
    for (words.clear(); !trimmed(*line).empty();) words.push_back(take_word(*line));
  }
  if (words.size() < 9) {
    throw file.error("a scenario has 9 fields: bucket, map, width, height, x, y, x, y and cost");
  }
  const auto field = std::span(words).last(7);
  if (to_number<int>(field[0]) != grid.width() || to_number<int>(field[1]) != grid.height()) {
    throw file.error(fmt::format("the scenario is for a map of {} by {}, but this one is {} by {}",
                                 in_quotes(field[0]), in_quotes(field[1]), grid.width(),
                                 grid.height()));
  }
  query.from = fmt::format("{},{}", field[2], field[3]);
  query.to = fmt::format("{},{}", field[4], field[5]);
  const auto cost = to_number<double>(field[6]);
  if (!cost || !std::isfinite(*cost)) {
    throw file.error("the cost " + in_quotes(field[6]) + " is not a number");
  }
  query.expected = cost;
  return true;
}

class QueryTable {
 public:
  explicit QueryTable(TextFile& file)
      : table_(file, headings_, "use the headings from,to or from,to,expected") {
    if (!table_.has_header()) return;
    from_ = table_.require(headings_[0]);
    to_ = table_.require(headings_[1]);
    expected_ = table_.find(headings_[2]);
  }

  bool read(QueryRow& query) {
    if (!table_.next()) return false;
    table_.check_width(3);
    query.from = table_.name(from_);
    query.to = table_.name(to_);
    if (expected_ && !table_.row()[expected_->index].empty()) {
      query.expected = table_.non_negative(*expected_);
    }
    return true;
  }

  [[nodiscard]] std::uint64_t line() const { return table_.row().line; }

 private:
  std::vector<ColumnHeadings> headings_{
      edge_headings()[0],
      edge_headings()[1],
      {"expected", "cost distance", ColumnHeadings::Suffix::any, true}};
  CsvTable table_;
  CsvColumn from_{0, "from"};
  CsvColumn to_{1, "to"};
  std::optional<CsvColumn> expected_ = CsvColumn{2, "expected"};
};

}  // namespace

void for_each_query(TextFile& file, const Grid* grid, const std::function<bool(QueryRow)>& visit) {
  std::optional<QueryTable> table;
  if (!is_scenario_list(file)) {
    table.emplace(file);
  } else if (grid == nullptr) {
    throw file.error(0, "these scenarios are for a grid map; a graph takes rows of from,to");
  }
  for (bool first = true;; first = false) {
    QueryRow query;
    try {
      if (!(table ? table->read(query) : read_scenario(file, *grid, query))) {
        if (!first) return;
        break;
      }
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      query.error = error.what();
    }
    query.prefix = file.error(table ? table->line() : file.line(), "").what();
    if (!visit(std::move(query))) return;
  }
  throw file.error(0, "it holds no query");
}

}  // namespace loyd
