#include "engine/domains/tiles/stm/in_place_search.hpp"

#include <utility>

namespace loyd::tiles {

InPlaceSearch::InPlaceSearch(Size size)
    : size_(size), padded_cells_(size.cells()), tile_at_(padded_board(size, solved_board(size))) {
  for (int cell = 0; cell < size.cells(); ++cell) {
    padded_cells_[cell] = to_padded_cell(size, cell);
  }
}

int InPlaceSearch::distance_change(PaddedCell from, PaddedCell to) const {
  return steps_apart(to, tile_at_[from]) - steps_apart(from, tile_at_[from]);
}

InPlaceSearch::Found InPlaceSearch::solve(const TileAtCell& board, int blank_home, int shorter_than,
                                          const Limits& limits) {
  PaddedCell blank = 0;
  int estimate = 0;
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    tile_at_[padded_cells_[cell]] = padded_cells_[board[cell]];
    if (board[cell] == blank_home) {
      blank = padded_cells_[cell];
    } else {
      estimate += steps_apart(padded_cells_[cell], padded_cells_[board[cell]]);
    }
  }
  Found found = deepen(blank, estimate, shorter_than, limits);
  for (const std::uint16_t padded : padded_cells_) tile_at_[padded] = padded;
  return found;
}

/// The moves, made backwards from the solved board, give a board that they solve.
InPlaceSearch::Found InPlaceSearch::shortcut(std::span<const std::uint16_t> cells,
                                             const Limits& limits) {
  int estimate = 0;
  for (std::size_t i = cells.size() - 1; i > 0; --i) {
    estimate += distance_change(padded_cells_[cells[i - 1]], padded_cells_[cells[i]]);
    std::swap(tile_at_[padded_cells_[cells[i - 1]]], tile_at_[padded_cells_[cells[i]]]);
  }
  Found found =
      deepen(padded_cells_[cells[0]], estimate, static_cast<int>(cells.size()) - 1, limits);
  for (const std::uint16_t cell : cells) tile_at_[padded_cells_[cell]] = padded_cells_[cell];
  return found;
}

InPlaceSearch::Found InPlaceSearch::deepen(PaddedCell blank, int estimate, int shorter_than,
                                           const Limits& limits) {
  Found found;
  LimitChecker checker(limits);
  for (found.lower_bound = estimate; found.lower_bound < shorter_than; found.lower_bound += 2) {
    const Counters before = found.counters;
    const bool exhausted = run_iteration({blank, estimate, 0}, found, checker);
    found.iterations.push_back({found.lower_bound,
                                {.expanded = found.counters.expanded - before.expanded,
                                 .generated = found.counters.generated - before.generated}});
    if (!exhausted) break;
  }
  return found;
}

bool InPlaceSearch::run_iteration(Frame root, Found& found, LimitChecker& checker) {
  constexpr std::uint64_t kExpansionWork = 8;
  Counters& counters = found.counters;
  const auto may_expand = [&] {
    if (!checker.allows_expansion(counters.expanded, 0, kExpansionWork)) return false;
    ++counters.expanded;
    return true;
  };
  stack_.assign({Frame{}, root});  // The root has a parent that no move leads back to.
  bool going = root.estimate > 0 && may_expand();
  while (going && stack_.size() > 1) {
    Frame& frame = stack_.back();
    const PaddedCell parent = (&frame - 1)->blank;
    if (frame.tried == 4) {
      if (parent != 0) std::swap(tile_at_[frame.blank], tile_at_[parent]);
      stack_.pop_back();
      continue;
    }
    const PaddedCell to = frame.blank + kPaddedSteps[frame.tried++];
    if (to == parent || tile_at_[to] == 0) continue;
    ++counters.generated;
    const int estimate = frame.estimate + distance_change(to, frame.blank);
    if (static_cast<int>(stack_.size()) - 1 + estimate > found.lower_bound) continue;
    std::swap(tile_at_[frame.blank], tile_at_[to]);
    stack_.push_back({to, estimate, 0});
    going = estimate > 0 && may_expand();
  }
  if (going) return true;
  if (stack_.back().estimate == 0) {
    for (const Frame& frame : std::span(stack_).subspan(2)) {
      found.path.push_back(cell_of(size_, frame.blank));
    }
    found.status = Status::optimal;
    found.cost = static_cast<int>(found.path.size());
  }
  for (; stack_.size() > 2; stack_.pop_back()) {
    std::swap(tile_at_[stack_.back().blank], tile_at_[stack_[stack_.size() - 2].blank]);
  }
  return false;
}

}  // namespace loyd::tiles
