#include "tools/io/graphs/grid_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace loyd::io {
namespace {

Grid::Terrain terrain_of(const text::TextFile& file, std::string_view row, std::size_t x) {
  const char letter = row[x];
  if (letter == '.' || letter == 'G' || letter == 'S') return Grid::Terrain::land;
  if (letter == '@' || letter == 'O' || letter == 'T') return Grid::Terrain::blocked;
  if (letter == 'W') return Grid::Terrain::water;
  throw file.error(fmt::format("{} in column {} is no terrain; they are . G S, @ O T and W",
                               text::in_quotes(row.substr(x, 1)), x + 1));
}

/// Reads up to the line "map". Returns the width and the height.
std::pair<std::size_t, std::size_t> read_map_header(text::TextFile& file) {
  std::size_t width = 0;
  std::size_t height = 0;
  while (const auto line = file.next()) {
    std::string_view value = *line;
    const std::string_view key = text::take_word(value);
    value = text::trimmed(value);
    if (key == "width" || key == "height") {
      (key == "width" ? width : height) = file.whole(key, value, 1, Grid::kMaxSide);
    } else if (key == "type") {
      if (value != "octile")
        throw file.error("the type " + text::in_quotes(value) + " is not octile");
    } else if (key == "map") {
      if (width == 0 || height == 0) throw file.error("a height and a width must come first");
      return {width, height};
    } else if (!key.empty() && key[0] != '#') {
      throw file.error("expected type, height, width or map, but found " + text::in_quotes(*line));
    }
  }
  throw file.error(0, "it has no line 'map'");
}

}  // namespace

bool is_grid_map(text::TextFile& file) {
  const auto head = file.head();
  std::string_view first = head.empty() ? "" : head[0];
  return file.has_extension(".map") ||
         (text::take_word(first) == "type" && text::trimmed(first) == "octile");
}

Grid read_grid_map(text::TextFile& file) {
  const auto [width, height] = read_map_header(file);
  file.need_memory(2 * width * height);
  std::vector<Grid::Terrain> terrain;
  terrain.reserve(width * height);
  std::size_t rows = 0;
  while (const auto line = file.next()) {
    const std::string_view row = text::trimmed(*line);
    if (row.empty()) continue;
    if (++rows > height) throw file.error(fmt::format("the map has more than {} rows", height));
    if (row.size() != width) {
      throw file.error(fmt::format("the row has {} cells, but the width is {}", row.size(), width));
    }
    for (std::size_t x = 0; x < width; ++x) terrain.push_back(terrain_of(file, row, x));
  }
  if (rows < height)
    throw file.error(fmt::format("the map ends after {} of {} rows", rows, height));
  return {static_cast<int>(width), static_cast<int>(height), std::move(terrain), file.limits()};
}

std::string cell_name(const Grid& grid, Grid::Cell cell) {
  return fmt::format("{},{}", grid.x(cell), grid.y(cell));
}

Grid::Cell find_cell(const Grid& grid, std::string_view typed) {
  std::string text(typed);
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view(",()[]").find(letter) != std::string::npos; },
      ' ');
  std::string_view rest = text;
  const auto x = text::to_number<int>(text::take_word(rest));
  const auto y = text::to_number<int>(text::trimmed(rest));
  if (!x || !y) {
    text::refuse_input("{} is not a cell; give its column and row as x,y", text::in_quotes(typed));
  }
  if (!grid.contains(*x, *y)) {
    text::refuse_input("the cell {},{} is off the map, which is from 0,0 to {},{}", *x, *y,
                       grid.width() - 1, grid.height() - 1);
  }
  if (grid.terrain(*x, *y) == Grid::Terrain::blocked) {
    text::refuse_input("the cell {},{} is blocked", *x, *y);
  }
  return grid.cell(*x, *y);
}

}  // namespace loyd::io
