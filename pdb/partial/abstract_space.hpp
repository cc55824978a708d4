// Internal. The states and moves of one pattern of a partial goal.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "pdb/partial/placement_index.hpp"

namespace loyd::partial {

/// A *pattern* is a Puzzle that keeps only some classes. Its states have the cells of those tiles
/// and of the blank, and every move costs 1, whichever tile it shifts.
class AbstractSpace {
 public:
  struct State {
    Placement cells;
    std::uint32_t placement;  ///< The rank of `cells`.
    int blank;
  };

  explicit AbstractSpace(Puzzle pattern) : pattern_(std::move(pattern)), index_(pattern_) {}

  [[nodiscard]] const Puzzle& pattern() const { return pattern_; }
  [[nodiscard]] const PlacementIndex& index() const { return index_; }

  /// A placement has an entry for every cell, although the blank is never under a tile. The entries
  /// of a placement are adjacent, so a move that shifts none of its tiles stays in the cache.
  [[nodiscard]] std::uint64_t entry(std::uint32_t placement, int blank) const {
    return (std::uint64_t{placement} * cells_) + blank;
  }
  [[nodiscard]] std::uint64_t entries() const { return entry(index_.size(), 0); }

  [[nodiscard]] State state_of(std::uint64_t entry) const {
    const auto placement = static_cast<std::uint32_t>(entry / cells_);
    return {index_.unrank(placement), placement, static_cast<int>(entry % cells_)};
  }

  /// The tile in a cell, or else the number of tiles.
  [[nodiscard]] int tile_in(const Placement& cells, int cell) const {
    int found = index_.tiles();
    for (int tile = 0; tile < index_.tiles(); ++tile) found = cells[tile] == cell ? tile : found;
    return found;
  }

  [[nodiscard]] bool is_goal(const State& state) const;
  void for_each_goal(const std::function<void(const State&)>& visit) const;

  /// Every move can be undone, so these are the state's predecessors too.
  void for_each_successor(const State& state, auto visit) const {
    const auto& neighbours = pattern_.region.neighbours;
    for (int direction = 0; direction < 4; ++direction) {
      State next = state;
      for (int to = 0; (to = neighbours[next.blank][direction]) != kNoCell;) {
        if (const int tile = tile_in(next.cells, to); tile < index_.tiles()) {
          next.cells[tile] = next.blank;
          next.placement = index_.is_linear() ? next.placement + index_.term(tile, next.blank) -
                                                    index_.term(tile, to)
                                              : index_.rank(next.cells);
        }
        next.blank = to;
        visit(next);
        if (pattern_.metric == Metric::stm) break;
      }
    }
  }

 private:
  /// Visits the goals in which the `spare` tiles, which have no home, are in any free cells. The
  /// first of them takes no cell before `first_cell`.
  void place_spare_tiles(Placement cells, std::span<const int> spare, int first_cell,
                         const std::function<void(const State&)>& visit) const;

  Puzzle pattern_;
  PlacementIndex index_;
  int cells_ = pattern_.region.cells();
};

}  // namespace loyd::partial
