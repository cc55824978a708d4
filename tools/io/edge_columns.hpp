// Internal. Decides from the header of an edge list what each column means.
#pragma once

#include <optional>

#include "loyd/tools/io/csv_table.hpp"

namespace loyd {

struct EdgeColumns {
  CsvColumn from{0, "from"};
  CsvColumn to{1, "to"};
  std::optional<CsvColumn> cost = {};
  /// The cost from `to` back to `from`, as in pgRouting.
  std::optional<CsvColumn> reverse_cost = {};
  /// An edge is missing in a direction in which these columns are negative. They are `cost` and
  /// `reverse_cost`, unless the user chose a cost that has no reverse column.
  std::optional<CsvColumn> forward_sign = {};
  std::optional<CsvColumn> reverse_sign = {};
  std::optional<CsvColumn> one_way = {};
  std::optional<CsvColumn> two_way = {};
  std::optional<CsvColumn> type = {};  ///< Gephi's column, which says Directed or Undirected.
  bool rows_are_arcs = false;          ///< The exporter gives each direction a row of its own.
};

/// Call it before the first row of a CSV table, or after any row of a networkx edge list.
[[nodiscard]] EdgeColumns find_edge_columns(const CsvTable& table, const EdgeColumnNames& names);

}  // namespace loyd
