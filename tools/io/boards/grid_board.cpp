#include "tools/io/boards/grid_board.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "tools/io/boards/board_cells.hpp"

namespace loyd::io {
namespace {

using GridRow = std::vector<Token>;

/// Keeps the empty fields that lie within the columns in use, unless the blank is written out.
std::vector<GridRow> cells_by_row(const std::vector<InputLine>& lines) {
  std::ptrdiff_t first = PTRDIFF_MAX;
  std::ptrdiff_t end = 0;
  bool blank_written = false;
  for (const InputLine& line : lines) {
    const Tokens cells = line.cells();
    const auto written = std::mem_fn(&Token::is_written_cell);
    first = std::min(first, std::find_if(cells.begin(), cells.end(), written) - cells.begin());
    end = std::max(end, cells.rend() - std::find_if(cells.rbegin(), cells.rend(), written));
    blank_written |= std::ranges::any_of(cells, &Token::is_written_blank);
  }
  std::vector<GridRow> rows;
  for (const InputLine& line : lines) {
    GridRow& row = rows.emplace_back();
    for (auto i = first; i < std::min(end, std::ssize(line.cells())); ++i) {
      if (line.cells()[i].is_written_cell() || !blank_written) row.push_back(line.cells()[i]);
    }
  }
  return rows;
}

bool has_blank(const GridRow& row) { return std::ranges::count(row, 0, &Token::value) > 0; }

/// In a grid whose columns line up, a hole is the blank. A row that just stops short has no hole.
bool fill_hole(std::vector<GridRow>& rows, std::size_t short_row) {
  GridRow& row = rows[short_row];
  const GridRow& full = rows[short_row == 0 ? 1 : 0];
  if (row.size() + 1 != full.size() || std::ranges::any_of(rows, has_blank)) return false;
  for (const auto edge : {&Token::end, &Token::begin}) {
    const auto lines_up = [&](const GridRow& other) {
      return &other == &row ? std::ranges::includes(full, other, {}, edge, edge)
                            : std::ranges::equal(full, other, {}, edge, edge);
    };
    const auto hole = std::ranges::mismatch(row, full, {}, edge, edge).in1;
    if (hole == row.end() || !std::ranges::all_of(rows, lines_up)) continue;
    row.insert(hole, Token{.kind = Token::Kind::empty});
    return true;
  }
  return false;
}

}  // namespace

Arrangement board_of_rows(const std::vector<InputLine>& lines, std::optional<Size> stated) {
  std::vector<GridRow> rows = cells_by_row(lines);
  const std::size_t width =
      std::ranges::max_element(rows, {}, [&](const GridRow& row) {
        return std::pair(std::ranges::count(rows, row.size(), &GridRow::size), row.size());
      })->size();
  GridRow cells;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Tokens rest(lines[i].cells().end(), lines[i].tokens().end());
    const Tokens suspect = rows[i].size() == width ? rest : lines[i].tokens();
    if (const auto word = std::ranges::find_if(suspect, &Token::is_word); word != suspect.end()) {
      text::refuse_input("in line {}, {} is not a tile number", lines[i].number,
                         text::in_quotes(lines[i].text(*word)));
    }
    if (rows[i].size() != width && !fill_hole(rows, i)) {
      text::refuse_input("line {} is too {}: it has {} cells, and other rows have {}{}",
                         lines[i].number, rows[i].size() < width ? "short" : "long", rows[i].size(),
                         width,
                         std::ranges::any_of(rows, has_blank) ? "" : "; write the blank as 0");
    }
    cells.insert(cells.end(), rows[i].begin(), rows[i].end());
  }
  return board_of_cells(cells, {static_cast<int>(width), static_cast<int>(rows.size())}, stated);
}

}  // namespace loyd::io
