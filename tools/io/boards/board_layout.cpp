#include "tools/io/boards/board_layout.hpp"

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <utility>
#include <vector>

#include "tools/io/boards/board_cells.hpp"
#include "tools/io/boards/grid_board.hpp"

namespace loyd::io {
namespace {

/// A line with more cells than this may be a whole board, so the next line must show it to be a
/// row.
constexpr int kWidestPlainRow = 8;

/// One row more than a board can have is enough to refuse a grid.
constexpr std::size_t kMaxRowsHeld = Size::kMaxSide + 1;

bool is_row(const InputLine* line) { return line != nullptr && line->may_be_row(); }

/// A single star may be a blank, or the bullet of a list.
std::ptrdiff_t stars_in(const BoardLine& line) {
  return std::ranges::count(line.cells(), Token::Kind::star, &Token::kind);
}

/// The numbers in the rows of a grid so far. A number that is too large for a tile is never held.
using TileSet = std::bitset<std::size_t{Size::kMaxSide} * Size::kMaxSide>;

/// Adds the tiles of `row` to `seen`, and counts those that were there already.
int add_tiles(const BoardLine& row, TileSet& seen) {
  int repeats = 0;
  for (const Token& cell : row.cells()) {
    if (cell.value == 0 || std::cmp_greater_equal(cell.value, seen.size())) continue;
    repeats += seen[cell.value] ? 1 : 0;
    seen.set(cell.value);
  }
  return repeats;
}

/// Whether `next` looks like a later row of the grid that `first` would start, and not like a board
/// of its own: it is about as wide, and at most half of its tiles are in `first`.
bool may_follow(const BoardLine& first, const InputLine* next) {
  if (!is_row(next) || std::abs(next->width() - first.width()) > 1) return false;
  TileSet seen;
  add_tiles(first, seen);
  return add_tiles(*next, seen) <= next->width() / 2;
}

/// Counts the first lines that hold each tile of some board once, or gives 0. The grid goes on
/// while the next row brings new tiles, so grids need no space between them.
std::size_t height_by_tiles(LineQueue& lines, std::optional<Size> stated) {
  TileSet seen;
  int width = 0;
  int tiles = 0;
  int largest = 0;
  const InputLine* row = lines.peek(0);
  int repeats = add_tiles(*row, seen);
  if (stars_in(*row) > 1) return 0;
  for (std::size_t height = 1; is_row(row) && repeats == 0; ++height) {
    if (height == kMaxRowsHeld) return height;
    width = std::max(width, row->width());
    tiles += std::ranges::count_if(row->cells(), &Token::value);
    largest = std::max(largest, std::ranges::max(row->cells(), {}, &Token::value).value);
    row = lines.peek_in_block(height);
    if (is_row(row) && !row->after_empty_line && stars_in(*row) > 1)
      return 0;  // It is a partial goal, whose tiles do not show where it ends.
    repeats = is_row(row) ? add_tiles(*row, seen) : 0;
    if (height < 2 || tiles == 0 || tiles != largest) continue;
    if (stated && std::cmp_equal(height, stated->height)) return height;
    if (!is_row(row) || 2 * repeats >= row->width()) return height;
    // A row with new tiles belongs to the grid, unless its width shows that it starts another.
    const bool square = std::cmp_equal(height, width);
    const int missing = width - row->width();
    const bool too_narrow = row->after_empty_line && missing > (square ? 0 : 1);
    if (too_narrow || (missing < 0 && (square || row->after_empty_line))) return height;
  }
  return 0;
}

/// Counts the rows up to an empty line or a line that is no row. A long run of rows is cut after
/// `expected` of them, unless its tiles are those of a taller board.
std::size_t height_by_layout(LineQueue& lines, std::size_t expected) {
  const int widest = std::max(8, lines.peek(0)->width() + 1);
  const InputLine* const second = lines.peek_in_block(1);
  const bool double_spaced = second != nullptr && second->after_empty_line;
  std::size_t large_tiles = 0;
  std::size_t height = 1;
  for (; height < kMaxRowsHeld; ++height) {
    const InputLine* const row = lines.peek_in_block(height);
    if (!is_row(row) || row->width() > widest || (row->after_empty_line && !double_spaced)) break;
    large_tiles += std::ranges::count_if(row->cells(), [&](const Token& cell) {
      return std::cmp_greater(cell.value, expected * (row->width() + 1));
    });
    // One large tile may be a slip.
    if (height + 1 == 2 * expected && large_tiles <= (expected > 2 ? 1 : 0)) return expected;
  }
  return height;
}

/// A grid past the limits is popped whole, so that it gets one message.
Arrangement take_grid(LineQueue& lines, std::size_t height, std::optional<Size> stated) {
  std::vector<InputLine> rows;
  rows.reserve(height);
  while (rows.size() < height) rows.push_back(lines.pop());
  if (height < kMaxRowsHeld) return board_of_rows(rows, stated);
  for (; may_follow(rows[0], lines.peek_in_block(0)) && !lines.peek(0)->after_empty_line;
       ++height) {
    lines.pop();
  }
  text::refuse_input("the grid has {} rows, but a side has at most {} cells", height,
                     Size::kMaxSide);
}

/// Joins a column into one line. It ends at an empty line, or when it fills the `stated` size.
BoardLine take_column(LineQueue& lines, std::optional<Size> stated) {
  const InputLine* line = lines.peek(0);
  const int packed_width = lines.peek(1)->packed_width();
  std::string text;
  for (std::int64_t count = 1; line != nullptr; ++count, line = lines.peek_in_block(0)) {
    if (count > 1 && line->after_empty_line && (!stated || packed_width > 0)) break;
    if (packed_width > 0 ? line->packed_width() != packed_width : !line->is_single_cell()) break;
    const std::string_view cell = text::trimmed(line->text(), " \t,;|\"[]");
    if (packed_width > 0 && cell.find_first_not_of(text) == std::string_view::npos) break;
    if (text.size() <= text::TextFile::kMaxLine) {
      text.append(packed_width > 0 || line->after_rule ? "/" : " ").append(cell);
    }
    lines.pop();
    if (stated && count == std::int64_t{stated->width} * stated->height) break;
  }
  return BoardLine(text);
}

/// Whether a line at the start of a stream is a request, sound or faulty, and not a row that must
/// wait for its grid. A row seldom has both the blank and only small tiles.
bool is_request(const BoardLine& line) {
  if (line.tokens().back().is_word()) return true;
  if (line.width() < 6) return false;
  const Tokens cells = line.cells();
  if (std::ranges::count(cells, 0, &Token::value) == 0) {
    // The last number may be the blank, but the first row of a nearly solved grid counts up too.
    return holds_each_tile_once(cells) && size_of_cells(cells, {}) &&
           !std::ranges::is_sorted(cells, {}, &Token::value);
  }
  const auto large_tiles = std::ranges::count_if(
      cells, [&](const Token& cell) { return std::cmp_greater(cell.value, cells.size()); });
  return large_tiles <= line.width() / 8 || only_layout(line, {});
}

}  // namespace

bool BoardLayout::at_grid() { return !is_serving() && height_by_tiles(lines_, {}) > 0; }

bool BoardLayout::at_column() {
  if (is_serving()) return false;
  const InputLine& first = *lines_.peek(0);
  if (!first.is_single_cell() && first.packed_width() == 0) return false;
  for (std::size_t i = 1; i < 4; ++i) {
    const InputLine* const line = lines_.peek_in_block(i);
    if (line == nullptr) return false;
    // Packed rows have one width, so a side above them, as in 3 above 407, starts no column.
    if (i == 1 && line->packed_width() > 0) return line->packed_width() == first.packed_width();
    if (!first.is_single_cell() || !line->is_single_cell()) return false;
  }
  return true;
}

/// Counts the lines of the next board.
std::size_t BoardLayout::height_of_board(std::optional<Size> stated, bool any_numbers) {
  const InputLine& first = *lines_.peek(0);
  if (is_serving() || !first.may_be_row() || first.size()) return 1;
  if (stated ? first.width() > stated->width + 1 : lines_.streamed() && is_request(first)) return 1;
  if (any_numbers && stated) {
    std::size_t height = 1;
    while (std::cmp_less(height, stated->height) && is_row(lines_.peek_in_block(height))) ++height;
    return height;
  }
  const bool may_be_board =
      !stated && (first.width() > kWidestPlainRow ||
                  (first.width() >= 4 && holds_each_tile_once(first.cells())));
  if (may_be_board && !may_follow(first, lines_.peek_in_block(1))) return 1;
  if (const std::size_t height = height_by_tiles(lines_, stated)) return height;
  // The tiles are faulty. Among one-line boards, each such line gets an error of its own.
  if (one_line_) return 1;
  if (stated) return height_by_layout(lines_, stated->height);
  const InputLine* const second = lines_.peek_in_block(1);
  const int width = std::max({2, first.width(), second != nullptr ? second->width() : 0});
  const bool like_last = last_grid_.height > 0 && std::abs(last_grid_.width - first.width()) <= 1;
  return height_by_layout(lines_, like_last ? last_grid_.height : width);
}

Arrangement BoardLayout::take(std::optional<Size> stated, std::string& id, bool any_numbers) {
  if (at_column()) {
    std::optional<LineLayout> layout;
    std::string side;
    return read_one_line(take_column(lines_, stated), stated, layout, side, any_numbers);
  }
  const std::size_t height = height_of_board(stated, any_numbers);
  if (height == 1) return take_line(stated, id, any_numbers);
  if (lines_.peek(1)->label().empty()) id = lines_.peek(0)->label();
  Arrangement board = take_grid(lines_, height, stated);
  one_line_ = false;
  last_grid_ = board.size;
  return board;
}

Arrangement BoardLayout::take_line(std::optional<Size> stated, std::string& id, bool any_numbers) {
  const InputLine line = lines_.pop();
  const std::optional<Size> own_size = line.size();
  if (own_size) own_size->check();
  if (lines_.streamed() && !stated && !own_size && line.width() == 4 && line.may_be_row() &&
      !lines_.exhausted()) {
    text::refuse_input(
        "four cells may be a row of a 4x4, so a 2x2 in a stream needs / between its rows, "
        "or --size 2x2");
  }
  // One layout holds for a whole file, so a few later lines may settle an ambiguous first line.
  constexpr std::size_t kLinesTried = 8;
  std::optional<LineLayout> layout = line_layout_;
  for (std::size_t i = 0; !layout && !lines_.streamed() && i < kLinesTried; ++i) {
    const InputLine* const later = lines_.peek(i);
    if (later != nullptr && later->width() == line.width()) layout = only_layout(*later, stated);
  }
  one_line_ |= line.width() > kWidestPlainRow || !line.may_be_row() ||
               (lines_.streamed() && is_request(line));
  Arrangement board = read_one_line(line, own_size ? own_size : stated, layout, id, any_numbers);
  check_size(board.size, stated);
  if (own_size && id == own_size->to_string()) id.clear();
  line_layout_ = layout;
  one_line_ = true;
  return board;
}

}  // namespace loyd::io
