#include "tools/io/boards/board_csv.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "tools/io/boards/board_heading.hpp"
#include "tools/io/boards/board_line.hpp"

namespace loyd::io {
namespace {

/// Gives an empty row if the line is not well-formed CSV.
text::CsvRow split_line(std::string_view line, char separator) {
  std::istringstream in{std::string(line)};
  text::TextFile file(in, "", false);
  text::CsvRow row;
  try {
    text::CsvRows(file, separator).next(row);
  } catch (const text::LineError&) {
    row = {};
  }
  return row;
}

std::optional<TableHeader> header_in(const text::CsvRow& row, char separator) {
  std::vector<std::string> names(row.written_cells);
  for (std::size_t cell = 0; cell < row.size(); ++cell) names[cell] = row[cell];
  if (std::ssize(names) - std::ranges::count(names, "") < 2) return std::nullopt;
  TableHeader header{.separator = separator, .columns = BoardFields::members_for(names)};
  const auto has = [&](BoardFields::Member member) {
    return std::ranges::count(header.columns, member) > 0;
  };
  if (!has(&BoardFields::board) && !has(&BoardFields::goal)) return std::nullopt;
  header.states_problem = has(&BoardFields::goal) || has(&BoardFields::metric) ||
                          has(&BoardFields::lock) || has(&BoardFields::size) ||
                          has(&BoardFields::width);
  return header;
}

BoardFields fields_in(const text::CsvRow& row, const TableHeader& header) {
  // A board with commas and without quotes spills over into further cells.
  const std::size_t columns = header.columns.size();
  const std::size_t spill = row.size() >= columns + 2 ? row.written_cells - columns : 0;
  BoardFields fields;
  std::size_t cell = 0;
  for (const BoardFields::Member member : header.columns) {
    if (member != nullptr) fields.*member = row[cell];
    ++cell;
    for (std::size_t i = 0; member == &BoardFields::board && i < spill; ++i) {
      fields.board.append(",").append(row[cell++]);
    }
  }
  return fields;
}

}  // namespace

bool TableHeader::has_one_cell_per_column(std::string_view line) const {
  const text::CsvRow row = split_line(line, separator);
  const BoardLine board(fields_in(row, *this).board);
  return row.size() > 1 && board.word_count() == 0 && board.width() < 4 &&
         BoardLine(line).may_be_row();
}

std::optional<TableHeader> find_table_header(std::string_view line) {
  for (const char separator : {'\t', ';', '|', ','}) {
    if (line.find(separator) == std::string_view::npos) continue;
    if (auto header = header_in(split_line(line, separator), separator)) return header;
  }
  return std::nullopt;
}

bool BoardCsv::next(std::optional<Size> stated, ParsedBoard& parsed) {
  for (std::uint64_t previous = file_.line(); rows_.next(row_); previous = file_.line()) {
    parsed.line = row_.line;
    const BoardFields fields = fields_in(row_, header_);
    if (!text::has_digit(fields.board)) {
      // Markdown's rule and a caption below an empty line are not rows.
      if (text::trimmed(row_.bytes, "-:").empty()) continue;
      if (row_.size() == 1 && row_.line > previous + 1 && !is_statement(row_[0])) continue;
      // Tables that were joined into one file each keep their header.
      if (auto header = header_in(row_, header_.separator)) {
        header_ = std::move(*header);
        continue;
      }
    }
    if (std::ranges::count(header_.columns, &BoardFields::board) == 0) {
      text::refuse_input("the header names no column of boards; head that column 'board'");
    }
    fields.parse(stated, parsed);
    return true;
  }
  return false;
}

}  // namespace loyd::io
