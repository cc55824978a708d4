// Internal. Move pruning for boards on which many tiles are alike.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"

namespace loyd::partial {

/// A *run* is a sequence of single-tile moves that all shift tiles of one class, or all shift tiles
/// without a home. The board after a run depends only on where the blank ends, so a shortest
/// solution needs only one shortest path to each cell. A node therefore carries a breadth-first
/// search from the start of its run, which advances one layer with each move. An automaton cannot
/// do this, because it does not see the tiles.
///
/// Sets of cells have one bit for each place of the region's rectangle. If that has more than 64
/// places, all sets are empty and nothing is pruned.
class RunPruning {
 public:
  using CellSet = std::uint64_t;

  struct Run {
    CellSet alike = 0;   ///< The cells of the run's tiles, and of the blank.
    CellSet layer = 0;   ///< Those that are as far from the start as the blank is.
    CellSet beyond = 0;  ///< Those that are farther.
  };

  /// With `keeps_ties`, every shortest path is kept.
  RunPruning(const Region& region, bool keeps_ties)
      : width_(region.box.width % kMaxPlaces), keeps_ties_(keeps_ties), bits_(region.cells()) {
    for (int cell = 0; cell < region.cells() && region.box.cells() <= kMaxPlaces; ++cell) {
      const int place = region.places[cell];
      all_ |= bits_[cell] = CellSet{1} << place;
      if (region.box.column(place) > 0) has_left_ |= bits_[cell];
      if (region.box.column(place) < region.box.width - 1) has_right_ |= bits_[cell];
    }
  }

  [[nodiscard]] CellSet all() const { return all_; }
  [[nodiscard]] CellSet only(int cell) const { return bits_[cell]; }

  /// A run that has made no move yet. `tiles` are the cells of its class.
  [[nodiscard]] Run begin(CellSet tiles, int blank) const {
    return {tiles | only(blank), only(blank), tiles & ~only(blank)};
  }
  void advance(Run& run) const {
    run.layer = neighbours(run.layer) & run.beyond;
    run.beyond &= ~run.layer;
  }

  /// The cells that the blank need not enter next. Of the cells of a layer that lead to one cell of
  /// the next layer, the first in reading order is the one that may.
  [[nodiscard]] CellSet pruned(const Run& run, int blank) const {
    const CellSet earlier = keeps_ties_ ? 0 : run.layer & (only(blank) - 1);
    return run.alike & (~run.beyond | neighbours(earlier));
  }

 private:
  static constexpr int kMaxPlaces = 64;

  [[nodiscard]] CellSet neighbours(CellSet set) const {
    return (set << width_) | (set >> width_) | ((set & has_left_) >> 1) | ((set & has_right_) << 1);
  }

  int width_;
  bool keeps_ties_;
  std::vector<CellSet> bits_;
  CellSet all_ = 0;
  CellSet has_left_ = 0;
  CellSet has_right_ = 0;
};

}  // namespace loyd::partial
