#include "engine/domains/tiles/suboptimal/sub_board.hpp"

#include <algorithm>

namespace loyd::tiles {

Area Area::widened(int margin, Size within) const {
  return {std::max(top - margin, 0), std::max(left - margin, 0),
          std::min(bottom + margin, within.height), std::min(right + margin, within.width)};
}

Area unsolved_area(const Puzzle& puzzle, const TileAtCell& homes) {
  const Size size = puzzle.size;
  Area area{size.height, size.width, 0, 0};
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (homes[cell] == cell && cell != puzzle.blank_home) continue;
    area = {std::min(area.top, size.row(cell)), std::min(area.left, size.column(cell)),
            std::max(area.bottom, size.row(cell) + 1), std::max(area.right, size.column(cell) + 1)};
  }
  return area;
}

SubBoard::SubBoard(const Puzzle& whole, const TileAtCell& board, Area area, Symmetry view)
    : homes(area.size().cells()), outer(homes.size()) {
  view.from = area.size();
  std::vector<std::uint16_t> inner(board.size());
  for (int row = area.top, seen = 0; row < area.bottom; ++row) {
    for (int column = area.left; column < area.right; ++column) {
      const int cell = (row * whole.size.width) + column;
      inner[cell] = view.cell(seen++);
      outer[inner[cell]] = cell;
    }
  }
  std::ranges::transform(outer, homes.begin(), [&](int cell) { return inner[board[cell]]; });
  puzzle = {.size = view.to(), .blank_home = inner[whole.blank_home], .metric = whole.metric};
}

void SubBoard::extend(BlankPath& whole, const BlankPath& part) const {
  for (const std::uint16_t cell : part) whole.push_back(outer[cell]);
}

}  // namespace loyd::tiles
