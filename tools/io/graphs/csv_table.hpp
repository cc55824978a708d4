// Internal. A table of edges, places or queries: its header, its columns and its checked cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/graphs/column_headings.hpp"
#include "tools/io/graphs/name_table.hpp"
#include "tools/text/csv_rows.hpp"

namespace loyd::io {

struct CsvColumn {
  std::size_t index = 0;
  std::string title;  ///< What messages call the column.
};

/// The constructor decides from the first rows whether the table has a header, and skips any title
/// above the header. A networkx edge list is a table too: its attributes are columns, and so its
/// header can change from row to row. Bad input throws Fault::input, which names the line.
class CsvTable {
 public:
  /// A header is a row that has no number and names two of `columns`. If `named_by_user`, it is
  /// the row that names them all. `advice` tells the user what to do about an unknown header.
  CsvTable(text::TextFile& file, const std::vector<ColumnHeadings>& columns, std::string advice,
           bool named_by_user = false);

  [[nodiscard]] bool is_networkx() const { return networkx_; }
  [[nodiscard]] bool has_header() const { return header_.size() > 0; }
  [[nodiscard]] const text::CsvRow& header() const { return header_; }
  /// The first few rows of a table that has no header, until `next` is called.
  [[nodiscard]] const std::deque<text::CsvRow>& preview() const { return preview_; }

  /// Throws if two headings fit equally well.
  [[nodiscard]] std::optional<CsvColumn> find(const ColumnHeadings& headings) const;
  /// Also throws if no heading fits. In a table with no header, the column is at `position`.
  [[nodiscard]] CsvColumn require(const ColumnHeadings& headings, std::size_t position) const;

  /// Moves to the next row of data. A row that was refused does not end the table.
  bool next();
  [[nodiscard]] const text::CsvRow& row() const { return row_; }
  [[nodiscard]] const text::CsvRow& first_row() const { return first_row_; }
  [[nodiscard]] std::size_t rows_read() const { return rows_read_; }
  /// Refuses a row that is wider than the header, or than `columns` if there is no header.
  void check_width(std::size_t columns) const;

  /// The cell as `normalize_name` leaves it. The view lasts until the next cell is read.
  [[nodiscard]] std::string_view name(const CsvColumn& column);
  /// A number of at most kMaxMagnitude. A decimal comma is read where it can mean nothing else.
  [[nodiscard]] double number(const CsvColumn& column);
  [[nodiscard]] double non_negative(const CsvColumn& column);

  /// After the last edge, refuses a first row that may be either an edge or a header or a count.
  void check_first_row(const NameTable& names) const;

  /// An error in the current row. It includes the advice if the row may be an unknown header.
  [[nodiscard]] Error error(std::string_view cause) const { return error(row_, cause); }
  [[nodiscard]] Error error(const text::CsvRow& row, std::string_view cause) const;

 private:
  [[nodiscard]] bool preview_repeats_a_cell_of(const text::CsvRow& row) const;
  void find_header(const std::vector<ColumnHeadings>& columns, bool named_by_user);
  [[nodiscard]] std::string_view filled_cell(const CsvColumn& column) const;

  text::TextFile& file_;
  bool networkx_;
  text::CsvRows rows_;
  std::string advice_;
  std::deque<text::CsvRow> preview_;
  text::CsvRow header_;
  bool header_may_be_edge_ = false;
  text::CsvRow first_row_;
  text::CsvRow row_;
  std::size_t rows_read_ = 0;
  std::string scratch_;
  std::uint64_t comma_line_ = 0;  // The last line with a decimal comma, or 0.
  std::uint64_t point_line_ = 0;  // The last line with a point that may mark thousands, or 0.
};

/// Whether `cell` is a number, with a decimal point or a decimal comma.
[[nodiscard]] bool is_number_cell(std::string_view cell);
[[nodiscard]] std::size_t count_number_cells(const text::CsvRow& row);

}  // namespace loyd::io
