// Internal. Reads boards from a CSV or Markdown table with a header.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/io/boards/board_fields.hpp"
#include "tools/text/csv_rows.hpp"

namespace loyd::io {

struct TableHeader {
  char separator = ',';
  std::vector<BoardFields::Member> columns;
  /// Whether a column gives a goal, a size or a metric, so that the answers depend on the header.
  bool states_problem = false;

  /// Whether `line` has one cell in the board's column, as a row of a grid has.
  [[nodiscard]] bool has_one_cell_per_column(std::string_view line) const;
};

/// Reads `line` as a header, if it has several names and one of them is a board's or a goal's.
[[nodiscard]] std::optional<TableHeader> find_table_header(std::string_view line);

/// Parses the rows below a header. Every row gives a board or an error.
class BoardCsv {
 public:
  BoardCsv(text::TextFile& file, TableHeader header)
      : file_(file), header_(std::move(header)), rows_(file, header_.separator) {}

  /// Returns false at the end of the file. Throws Fault::input, and can be called again after that.
  bool next(std::optional<Size> stated, ParsedBoard& parsed);

 private:
  text::TextFile& file_;
  TableHeader header_;
  text::CsvRows rows_;
  text::CsvRow row_;
};

}  // namespace loyd::io
