#include "tools/io/graphs/edge_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace loyd::io {
namespace {

struct Exporter {
  std::string_view signature;  ///< The headings by which the export is recognised.
  /// The headings of the start, the end and the cost that win over the other usual headings.
  std::array<std::string_view, 3> preferred;
  bool rows_are_arcs = false;
};

/// The first exporter whose signature is in the header applies.
constexpr std::array kExporters{
    Exporter{"u v key from to", {"from", "to", "length"}},         // OSMnx, after to_undirected.
    Exporter{"u v key", {"u", "v", "length"}, true},               // OSMnx.
    Exporter{"u v osmid", {"u", "v", "length"}, true},             // OSMnx, without its keys.
    Exporter{"source target cost", {"source", "target", "cost"}},  // pgRouting.
    Exporter{"source target type weight", {"source", "target", "weight"}},  // Gephi.
    Exporter{"", {"from", "to", "cost"}},  // networkx's to_pandas_edgelist, and any other table.
};

/// networkx's write_edgelist has no headings for the ends, so it is recognised by its lines.
constexpr Exporter kNetworkxDictionaries{"", {"from", "to", "weight"}};

const Exporter& recognise_exporter(const CsvTable& table) {
  if (table.is_networkx()) return kNetworkxDictionaries;
  return *std::ranges::find_if(kExporters, [&](const Exporter& exporter) {
    for (std::string_view rest = exporter.signature; !rest.empty();) {
      if (best_matches(table.header(), {std::string(text::take_word(rest))}).empty()) return false;
    }
    return true;
  });
}

/// A heading such as "road_length" or "weight_limit" may or may not be meant as the cost.
void refuse_possible_cost(const CsvTable& table, const EdgeColumns& columns,
                          const ColumnHeadings& cost) {
  const text::CsvRow& header = table.header();
  for (std::size_t cell = 0; cell < header.size(); ++cell) {
    if (cell == columns.from.index || cell == columns.to.index) continue;
    const std::string words = heading_words(header[cell]);
    for (std::string_view rest = words; !rest.empty();) {
      if (!text::is_among(text::take_word(rest), cost.synonyms)) continue;
      throw table.error(header,
                        fmt::format("the column {} may or may not be the cost; name it with "
                                    "--cost, or leave it out of --columns FROM,TO",
                                    text::in_quotes(header[cell])));
    }
  }
}

void find_direction_columns(const CsvTable& table, EdgeColumns& columns) {
  const auto reverse_of = [&](const std::optional<CsvColumn>& column) {
    if (!column) return column;
    const std::string heading = text::lower_case(table.header()[column->index]);
    return table.find({"reverse_" + heading, heading == "cost" ? "revcost rcost" : ""});
  };
  columns.reverse_cost = reverse_of(columns.cost);
  if (columns.reverse_cost) {
    columns.signs.emplace(*columns.cost, *columns.reverse_cost);
    return;
  }
  columns.reverse_cost = columns.cost;
  if (const auto reverse = table.find({"reverse_cost", "revcost rcost"})) {
    columns.signs.emplace(table.require({"cost"}, 2), *reverse);
    return;
  }
  columns.one_way =
      table.find({"one_way", "isoneway onewaystreet onewayroad directed isdirected direction"});
  columns.two_way = table.find({"two_way", "istwoway bidirectional undirected"});
  columns.type = table.find({"type"});
}

}  // namespace

EdgeColumns find_edge_columns(const CsvTable& table, const EdgeColumnNames& names) {
  EdgeColumns columns;
  if (!table.has_header()) {
    // If only the first row lacks a cost, that row is the one to refuse.
    const auto& rows = table.preview();
    const auto has_cost = [](const text::CsvRow& row) { return row.size() > 2; };
    if (names.cost.empty() && !rows.empty() &&
        (has_cost(rows[0]) || 2 * std::ranges::count_if(rows, has_cost) > std::ssize(rows))) {
      columns.cost = {2, "cost"};
    }
    return columns;
  }
  const Exporter& exporter = recognise_exporter(table);
  std::vector<ColumnHeadings> headings = edge_headings();
  for (std::size_t i = 0; i < headings.size(); ++i) {
    headings[i].synonyms += ' ' + std::exchange(headings[i].title, exporter.preferred[i]);
  }
  const std::vector<ColumnHeadings> named = edge_headings(names);
  if (!table.is_networkx()) {
    columns.from = table.require(names.from.empty() ? headings[0] : named[0], 0);
    columns.to = table.require(names.to.empty() ? headings[1] : named[1], 1);
  }
  columns.cost = table.find(names.cost.empty() ? headings[2] : named[2]);
  if (columns.cost &&
      (columns.cost->index == columns.from.index || columns.cost->index == columns.to.index)) {
    columns.cost.reset();
  }
  if (!columns.cost && names.from.empty() && names.cost.empty() && !table.is_networkx()) {
    refuse_possible_cost(table, columns, headings[2]);
  }
  columns.rows_are_arcs = exporter.rows_are_arcs;
  find_direction_columns(table, columns);
  return columns;
}

}  // namespace loyd::io
