#include "tools/io/graphs/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "tools/io/graphs/networkx_edges.hpp"

namespace loyd::io {
namespace {

constexpr std::size_t kPreviewRows = 13;

std::size_t count_filled_cells(const text::CsvRow& row) {
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < row.size(); ++cell) count += row[cell].empty() ? 0 : 1;
  return count;
}

std::optional<double> parse_decimal(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  if (comma == std::string_view::npos) return text::to_number<double>(cell);
  return text::to_number<double>(std::string(cell).replace(comma, 1, "."));
}

/// Whether the mark in "1.234" or "12,345" could separate thousands.
bool may_mark_thousands(std::string_view text, std::size_t mark) {
  if (mark == std::string_view::npos || mark + 4 != text.size()) return false;
  const std::size_t first = text.find_first_of(text::kDigitCharacters);
  return first < mark && mark - first <= 3 && text[first] != '0' &&
         text.find_first_not_of(text::kDigitCharacters, mark + 1) == std::string_view::npos;
}

/// The # of "Gate #3", "C#" or "#tag" is part of a name.
bool has_trailing_comment(const text::CsvRow& row) {
  const std::string_view last = row[row.size() - 1];
  const std::size_t mark = last.find(" #");
  if (mark != std::string_view::npos) return !text::has_digit(last.substr(mark + 2, 1));
  for (std::size_t cell = 1; cell < row.size(); ++cell) {
    if (row[cell] == "#") return true;
  }
  return false;
}

/// Headings such as "u", "node1" and "Zone A" are also common as the names of places.
bool is_enumerated_name(std::string_view cell) {
  const std::string words = heading_words(cell);
  return words.size() - (words.rfind(' ') + 1) == 1 || text::has_digit(words);
}

/// A row above a header may be a title only if the row could not be data under that header.
bool may_be_title(const text::CsvRow& header, bool numbers_follow, const text::CsvRow& above) {
  return count_filled_cells(above) < count_filled_cells(header) ||
         (numbers_follow && count_number_cells(above) == 0);
}

}  // namespace

bool is_number_cell(std::string_view cell) { return text::has_digit(cell) && parse_decimal(cell); }

std::size_t count_number_cells(const text::CsvRow& row) {
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < row.size(); ++cell) count += is_number_cell(row[cell]) ? 1 : 0;
  return count;
}

CsvTable::CsvTable(text::TextFile& file, const std::vector<ColumnHeadings>& columns,
                   std::string advice, bool named_by_user)
    : file_(file), networkx_(is_networkx_edge_list(file)), rows_(file), advice_(std::move(advice)) {
  if (!networkx_) find_header(columns, named_by_user);
  if (named_by_user && !has_header()) {
    throw file.error(0, "no header has all the headings that --columns names");
  }
}

bool CsvTable::preview_repeats_a_cell_of(const text::CsvRow& row) const {
  return std::ranges::any_of(preview_, [&](const text::CsvRow& other) {
    for (std::size_t cell = 0; cell < other.size() && !row.has_cells_of(other); ++cell) {
      if (!other[cell].empty() && (other[cell] == row[0] || other[cell] == row[1])) return true;
    }
    return false;
  });
}

void CsvTable::find_header(const std::vector<ColumnHeadings>& columns, bool named_by_user) {
  const auto preview_holds = [&](std::size_t rows) {
    while (preview_.size() < rows && rows_.next(row_)) preview_.push_back(row_);
    return preview_.size() >= rows;
  };
  for (std::size_t index = 0; index < kPreviewRows && preview_holds(index + 1); ++index) {
    const text::CsvRow row = preview_[index];
    std::vector<ColumnHeadings> found = columns;
    std::erase_if(found, [&](const auto& column) { return best_matches(row, column).empty(); });
    const std::size_t named = found.size();
    const bool numbers_follow = std::ranges::any_of(found, &ColumnHeadings::numeric);
    if (named_by_user ? named < columns.size() : named < 2 || count_number_cells(row) > 0) continue;
    const bool below_titles = std::all_of(preview_.begin(), preview_.begin() + index,
                                          std::bind_front(may_be_title, row, numbers_follow));
    const bool certain = named_by_user || numbers_follow;
    const bool enumerated = !certain && is_enumerated_name(row[0]) && is_enumerated_name(row[1]);
    if (enumerated || (!certain && !below_titles)) {
      preview_holds(kPreviewRows);
      if (preview_repeats_a_cell_of(row) || (enumerated && !below_titles)) continue;
    }
    if (!below_titles) {
      throw file_.error(row.line, fmt::format("this row looks like a header, but line {} may be "
                                              "data; put the header first, and # before a title",
                                              preview_[0].line));
    }
    header_ = row;
    header_may_be_edge_ = enumerated || (!certain && row.size() == 2);
    preview_.erase(preview_.begin(), preview_.begin() + index + 1);
    return;
  }
}

std::optional<CsvColumn> CsvTable::find(const ColumnHeadings& headings) const {
  const std::vector<std::size_t> found = best_matches(header_, headings);
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return CsvColumn{found[0], headings.title};
  throw error(
      header_,
      fmt::format("both {} and {} could be the {} column; {}", text::in_quotes(header_[found[0]]),
                  text::in_quotes(header_[found[1]]), text::in_quotes(headings.title), advice_));
}

CsvColumn CsvTable::require(const ColumnHeadings& headings, std::size_t position) const {
  if (!has_header()) return {position, headings.title};
  if (auto column = find(headings)) return *std::move(column);
  throw error(header_, fmt::format("the header has no column named {}; {}",
                                   text::in_quotes(headings.title), advice_));
}

bool CsvTable::next() {
  do {
    if (!preview_.empty()) {
      row_ = std::move(preview_.front());
      preview_.pop_front();
    } else if (!(networkx_ ? read_networkx_edge(file_, header_, row_) : rows_.next(row_))) {
      return false;
    }
  } while (row_.has_cells_of(header_));  // Files that were concatenated repeat their header.
  if (rows_read_++ == 0) first_row_ = row_;
  if (!has_header() && has_trailing_comment(row_)) {
    throw error("# may begin a comment or be part of a name; give a comment a line of its own");
  }
  return true;
}

void CsvTable::check_width(std::size_t columns) const {
  if (has_header()) columns = header_.size();
  if (row_.size() <= columns) return;
  throw error(fmt::format(
      "the row has {} cells, but the table has {} columns; {}", row_.size(), columns,
      rows_.separator() == ' ' ? "put a name that has a space in quotes"
                               : "put a name that has a separator in quotes, and write numbers as "
                                 "1234.5"));
}

std::string_view CsvTable::filled_cell(const CsvColumn& column) const {
  if (const std::string_view cell = row_[column.index]; !cell.empty()) return cell;
  throw error(fmt::format("the row has no {}; begin a title, a count or a total with #",
                          text::in_quotes(column.title)));
}

std::string_view CsvTable::name(const CsvColumn& column) {
  const std::string_view cell = filled_cell(column);
  if (const auto normalized = normalize_name(cell, scratch_)) return *normalized;
  throw error(fmt::format("the {} cell {}", text::in_quotes(column.title), why_not_a_name(cell)));
}

double CsvTable::number(const CsvColumn& column) {
  const std::string_view cell = filled_cell(column);
  const auto refusal = [&](std::string_view cause) {
    return error(fmt::format("the {} {} {}", column.title, text::in_quotes(cell), cause));
  };
  const std::size_t comma = cell.find(',');
  if (may_mark_thousands(cell, comma)) {
    throw refusal("may have a decimal comma or a thousands comma; write 1.234 or 1234");
  }
  const std::optional<double> value = parse_decimal(cell);
  if (!value || !std::isfinite(*value)) throw refusal("is not a plain number, such as 1234.5");
  if (std::abs(*value) > text::kMaxMagnitude) throw refusal("is too large; the most is 1e15");
  if (comma != std::string_view::npos) comma_line_ = row_.line;
  if (may_mark_thousands(cell, cell.find('.'))) point_line_ = row_.line;
  if (comma_line_ != 0 && point_line_ != 0) {
    throw error(
        fmt::format("line {} has a decimal comma, so the point on line {} may mark "
                    "thousands; write every number as 1234.5",
                    comma_line_, point_line_));
  }
  return *value;
}

double CsvTable::non_negative(const CsvColumn& column) {
  if (const double value = number(column); value >= 0) return std::abs(value);  // Avoids -0.
  throw error(
      fmt::format("the {} {} is negative", column.title, text::in_quotes(row_[column.index])));
}

void CsvTable::check_first_row(const NameTable& names) const {
  if (header_may_be_edge_ && (names.find(header_[0]) || names.find(header_[1]))) {
    throw error(header_,
                "this row may be a header or an edge, because a place has the name of a "
                "heading; name the headings with --columns, or put a header above it");
  }
  const auto vertices = text::to_number<std::size_t>(first_row_[0]);
  if (has_header() || !vertices || rows_read_ == 1) return;
  // If the row is a count, its two numbers were taken for names too.
  const bool counts_both = *vertices >= 2 && *vertices + 2 >= names.size() &&
                           text::to_number<std::size_t>(first_row_[1]) == rows_read_ - 1;
  if (first_row_.size() == 1 ? *vertices == 0 : !counts_both) return;
  throw file_.error(first_row_.line,
                    "this row may count the vertices and edges, or may be part of the graph; "
                    "begin a count with #, or put a header such as from,to above the graph");
}

Error CsvTable::error(const text::CsvRow& row, std::string_view cause) const {
  if (has_header() || row.line != first_row_.line || count_number_cells(row) > 0) {
    return file_.error(row.line, cause);
  }
  return file_.error(row.line, fmt::format("{}. If this row is a header, {}", cause, advice_));
}

}  // namespace loyd::io
