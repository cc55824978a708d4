// Internal. Decides from the header of an edge list what each column means.
#pragma once

#include <optional>
#include <utility>

#include "tools/io/graphs/csv_table.hpp"

namespace loyd::io {

struct EdgeColumns {
  CsvColumn from{0, "from"};
  CsvColumn to{1, "to"};
  std::optional<CsvColumn> cost = {};
  /// The cost from `to` back to `from`. It is `cost` unless pgRouting gives it a column.
  std::optional<CsvColumn> reverse_cost = {};
  /// In pgRouting, an edge is missing forwards or backwards if that column of the two is negative.
  std::optional<std::pair<CsvColumn, CsvColumn>> signs = {};
  std::optional<CsvColumn> one_way = {};
  std::optional<CsvColumn> two_way = {};
  std::optional<CsvColumn> type = {};  ///< Gephi's column, which says Directed or Undirected.
  bool rows_are_arcs = false;          ///< The exporter gives each direction a row of its own.
};

/// Call it before the first row of a CSV table, or after any row of a networkx edge list.
[[nodiscard]] EdgeColumns find_edge_columns(const CsvTable& table, const EdgeColumnNames& names);

}  // namespace loyd::io
