#include "tools/io/boards/board_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/count_of.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

/// Aligned columns put runs of spaces anywhere, so those do not cut rows.
Separator separator_before(const Token& cell) {
  return cell.separator == Separator::spaces ? Separator::space : cell.separator;
}

/// Gives the lengths of the rows that a second kind of separator cuts `cells` into, if there is
/// one. A weak separator, such as a comma among spaces, counts only if the rows are even.
std::vector<int> written_rows(Tokens cells) {
  if (cells.size() < 2) return {};
  const auto [weakest, strongest] = std::ranges::minmax(cells.subspan(1), {}, separator_before);
  if (separator_before(weakest) == separator_before(strongest)) return {};
  for (const Separator row_break : {separator_before(strongest), separator_before(weakest)}) {
    std::vector<int> rows{1};
    for (const Token& cell : cells.subspan(1)) {
      if (separator_before(cell) == row_break) rows.push_back(0);
      ++rows.back();
    }
    const bool even = rows[0] >= 2 && std::ranges::count(rows, rows[0]) == std::ssize(rows);
    if (even || row_break >= Separator::semicolon) return rows;
  }
  return {};
}

int tile_in(const Token& cell, std::size_t cells) {
  const bool blank = cell.kind == Token::Kind::packed_b && std::cmp_less_equal(cells, cell.value);
  return blank ? 0 : cell.value;
}

}  // namespace

std::vector<Token> without_padding(Tokens cells) {
  const auto empty_fields = std::ranges::count(cells, Token::Kind::empty, &Token::kind);
  if (empty_fields == 0) return {cells.begin(), cells.end()};
  std::vector<Token> written;
  Separator separator = Separator::space;
  for (Token cell : cells) {
    separator = cell.separator = std::max(separator, cell.separator);
    if (!cell.is_written_cell()) continue;
    written.push_back(cell);
    separator = Separator::space;
  }
  if (std::ranges::any_of(cells, &Token::is_written_blank)) return written;
  if (written.size() >= 9 && holds_each_tile_once(written) && size_of_cells(written, {})) {
    return written;
  }
  // Bars at both ends are a frame.
  if (empty_fields > 1 && !cells.front().is_written_cell() && !cells.back().is_written_cell()) {
    cells = cells.subspan(1, cells.size() - 2);
  }
  if (cells.size() != written.size() + 1) {
    while (!cells.empty() && !cells.back().is_written_cell()) cells = cells.first(cells.size() - 1);
    while (!cells.empty() && !cells.front().is_written_cell()) cells = cells.subspan(1);
  }
  return {cells.begin(), cells.end()};
}

std::optional<Size> size_of_cells(Tokens cells, std::optional<Size> stated) {
  const int side = static_cast<int>(std::sqrt(cells.size()));
  Size size = stated.value_or(Size{side, side});
  if (const std::vector<int> rows = written_rows(cells); !rows.empty()) {
    size = {rows[0], static_cast<int>(rows.size())};
    if (std::ranges::count(rows, size.width) != size.height) return std::nullopt;
  }
  const bool fits = std::int64_t{size.width} * size.height == std::ssize(cells);
  return fits ? std::optional(size) : std::nullopt;
}

std::string sizes_with(int cells) {
  std::vector<std::string> sizes;
  for (int height = Size::kMinSide; height <= Size::kMaxSide; ++height) {
    const Size size{cells / height, height};
    if (size.cells() == cells && size.width >= Size::kMinSide && size.width <= Size::kMaxSide) {
      sizes.push_back(size.to_string());
    }
  }
  return fmt::format("{}", fmt::join(sizes, " or "));
}

bool holds_each_tile_once(Tokens cells) {
  std::vector<bool> seen(cells.size() + 1);
  for (const Token& cell : cells) {
    const int tile = tile_in(cell, cells.size());
    if (std::cmp_greater(tile, cells.size()) || seen[tile]) return false;
    seen[tile] = true;
  }
  return seen.front() != seen.back();
}

void check_size(Size size, std::optional<Size> stated) {
  if (!stated || *stated == size) return;
  stated->check();
  text::refuse_input("the board is {}, not {}", size.to_string(), stated->to_string());
}

Arrangement board_of_cells(Tokens cells, Size size, std::optional<Size> stated) {
  check_size(size, stated);
  size.check();
  std::vector<Tile> tiles;
  tiles.reserve(cells.size());
  for (const Token& cell : cells) {
    if (cell.value >= kAnyTile) {
      text::refuse_input("the number in cell {} is too large for a tile", tiles.size() + 1);
    }
    tiles.push_back(cell.kind == Token::Kind::star ? kAnyTile : tile_in(cell, cells.size()));
  }
  const auto stars = std::ranges::count(tiles, kAnyTile);
  if (std::ranges::count(tiles, 0) == 0) {
    if (stars == 1) std::ranges::replace(tiles, kAnyTile, 0);
    // The last number is the blank only if the size is certain: "1 2 3/4 5 6" may be part of a 3x3.
    if (stars == 0 && (stated || size.width == size.height))
      std::ranges::replace(tiles, size.cells(), 0);
  }
  return {size, std::move(tiles)};
}

Arrangement board_of_cells(Tokens cells, std::optional<Size> stated) {
  if (const auto size = size_of_cells(cells, stated)) return board_of_cells(cells, *size, stated);
  const int count = static_cast<int>(cells.size());
  if (count > Size::kMaxSide * Size::kMaxSide) {
    text::refuse_input("there are more cells than the largest board, {0}x{0}, has", Size::kMaxSide);
  }
  if (const std::vector<int> rows = written_rows(cells); !rows.empty()) {
    const auto odd = std::ranges::find_if(rows, [&](int row) { return row != rows[0]; });
    text::refuse_input("row {} has {} cells, but row 1 has {}", odd - rows.begin() + 1, *odd,
                       rows[0]);
  }
  if (stated) {
    stated->check();
    text::refuse_input("a {} board has {} cells, not {}", stated->to_string(), stated->cells(),
                       count);
  }
  const std::string sizes = sizes_with(count);
  if (sizes.empty()) text::refuse_input("no board has {}", count_of(count, "cell"));
  text::refuse_input(
      "{} cells make no square board{} {}; give --size, or put / between the rows", count,
      holds_each_tile_once(cells) ? ", but could be" : ", so one is missing or extra, unless it is",
      sizes);
}

}  // namespace loyd::io
