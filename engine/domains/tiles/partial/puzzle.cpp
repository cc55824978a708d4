#include "engine/domains/tiles/partial/puzzle.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/serialization.hpp"

namespace loyd::partial {
namespace {

Region region_of(Size size, const std::vector<std::uint16_t>& board_cells) {
  const auto column = [&](int cell) { return size.column(cell); };
  const auto [leftmost, rightmost] = std::ranges::minmax(board_cells, {}, column);
  const int top = size.row(board_cells.front());
  const Size box{column(rightmost) - column(leftmost) + 1, size.row(board_cells.back()) - top + 1};
  std::vector<std::uint16_t> places;
  places.reserve(board_cells.size());
  for (const int cell : board_cells) {
    places.push_back(((size.row(cell) - top) * box.width) + column(cell) - column(leftmost));
  }
  return {box, std::move(places)};
}

}  // namespace

Region::Region(Size its_box, std::vector<std::uint16_t> its_places)
    : box(its_box), places(std::move(its_places)), neighbours(places.size()) {
  for (int cell = 0; cell < cells(); ++cell) {
    for (const tiles::Direction direction : tiles::kDirections) {
      neighbours[cell][static_cast<int>(direction)] =
          tiles::can_step(box, places[cell], direction)
              ? cell_at(places[cell] + tiles::offset(box, direction))
              : kNoCell;
    }
  }
}

Cell Region::cell_at(int place) const {
  const auto found = std::ranges::lower_bound(places, place);
  return found != places.end() && *found == place ? found - places.begin() : kNoCell;
}

int Puzzle::tiles() const {
  int sum = 0;
  for (const TileClass& tile_class : classes) sum += tile_class.count;
  return sum;
}

std::uint64_t Puzzle::digest() const {
  const Bytes bytes =
      to_bytes(region.box.width, region.box.height, region.places, metric, classes, blank_homes);
  return hash_bytes(std::span(bytes));
}

Instance::Instance(const Problem& problem, Metric metric) {
  for (int cell = 0; const int distance : problem.distances_from(problem.blank)) {
    if (distance >= 0) board_cells.push_back(cell);
    ++cell;
  }
  puzzle.region = region_of(problem.size, board_cells);
  puzzle.metric = metric;

  const Tile blank_mark = std::ranges::count(problem.goal, 0) > 0 ? 0 : kAnyTile;
  std::map<Tile, std::size_t> class_of;
  for (int cell = 0; cell < puzzle.region.cells(); ++cell) {
    const Tile wanted = problem.goal[board_cells[cell]];
    if (wanted == blank_mark) puzzle.blank_homes.push_back(cell);
    if (wanted == 0 || wanted == kAnyTile) continue;
    const auto [found, is_new] = class_of.try_emplace(wanted, puzzle.classes.size());
    if (is_new) puzzle.classes.emplace_back();
    puzzle.classes[found->second].homes.push_back(cell);
  }

  std::vector<std::pair<std::size_t, Cell>> tiles;  // Each is a class and a cell.
  for (int cell = 0; cell < puzzle.region.cells(); ++cell) {
    const auto found = class_of.find(problem.numbers[board_cells[cell]]);
    if (found == class_of.end()) continue;
    ++puzzle.classes[found->second].count;
    tiles.emplace_back(found->second, cell);
  }
  std::ranges::sort(tiles);
  for (const auto& tile : tiles) start.push_back(tile.second);
  start.push_back(std::ranges::lower_bound(board_cells, problem.blank) - board_cells.begin());
}

}  // namespace loyd::partial
