// Internal. The heuristic for a partial goal: the maximum of Manhattan distance and some tables.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/base/huge_pages.hpp"
#include "heuristics/partial/manhattan.hpp"
#include "heuristics/partial/pattern_choice.hpp"
#include "pdb/partial/partial_table.hpp"

namespace loyd::partial {

/// It stands for any of the tiles that have no home.
inline constexpr std::uint8_t kNoTile = 255;

/// The puzzle has at most kMaxSearchedCells. Threads may share a heuristic. A search keeps one lane
/// of a Placements and of a Distances for each view, and updates all the lanes at once.
class Heuristic {
 public:
  using Placements = std::array<std::uint32_t, kMaxViews>;
  using Distances = std::int16_t __attribute__((vector_size(2 * kMaxViews)));

  struct TileInfo {
    std::uint8_t tile_class = kNoTile;
    std::uint8_t first_of_class = 0;
    std::uint8_t class_size = 0;
    std::uint8_t ranked_views = 0;  ///< One bit for each view that has the tile and is not linear.
  };
  static_assert(kMaxViews <= 8);

  /// `tables` are those of the plan's patterns, in order.
  explicit Heuristic(Puzzle puzzle, Plan plan = {},
                     std::vector<std::shared_ptr<const Table>> tables = {});

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Manhattan& manhattan() const { return manhattan_; }
  [[nodiscard]] const TileInfo& info(std::uint8_t tile) const { return infos_[tile]; }
  [[nodiscard]] std::size_t views() const { return plan_.views.size(); }
  [[nodiscard]] bool is_exact() const { return plan_.is_exact; }
  [[nodiscard]] const DeferredHugePages& huge_pages() const { return huge_pages_; }
  /// It identifies the puzzle and the tables.
  [[nodiscard]] std::uint64_t digest() const;
  /// The memory, without the tables.
  [[nodiscard]] std::size_t bytes() const;

  // These three start from nothing, and are slow. The state must be solvable.
  [[nodiscard]] Placements placements(const State& state) const;
  [[nodiscard]] Distances distances(const State& state) const;
  [[nodiscard]] int estimate(const State& state) const;

  /// Updates the linear views for a tile, or kNoTile, that slides from one cell to another.
  void slide(Placements& placements, std::uint8_t tile, int from, int to) const {
    const Placements* const terms = &terms_[std::min(tile, tiles_) * cells_];
    Placements sum;
    for (std::size_t view = 0; view < kMaxViews; ++view)
      sum[view] = placements[view] + terms[to][view] - terms[from][view];
    placements = sum;
  }
  /// Updates the other views, of which `views` has one bit each.
  void rank(Placements& placements, unsigned views, const auto& tile_cells) const {
    for (; views != 0; views &= views - 1) {
      const int view = std::countr_zero(views);
      placements[view] = table_of(view).space().index().rank(placement(view, tile_cells));
    }
  }

  void prefetch(const Placements& placements, int blank) const {
    for (std::size_t view = 0; view < views_; ++view) {
      __builtin_prefetch(entries_[view] + (entry(placements, view, blank) / 4));
    }
  }
  /// The distances of a state that is one move from a state with the distances `before`.
  [[nodiscard]] Distances distances(const Placements& placements, int blank,
                                    Distances before) const {
    // The residues are gathered in one word, because a vector would be written lane by lane.
    std::uint64_t residues = 0;
    for (std::size_t view = views_; view-- > 0;) {
      residues = (residues << 8) | residue_of(entries_[view], entry(placements, view, blank));
    }
    using Bytes = std::uint8_t __attribute__((vector_size(kMaxViews)));
    using Unsigned = std::uint16_t __attribute__((vector_size(2 * kMaxViews)));
    const auto change = (__builtin_convertvector(std::bit_cast<Bytes>(residues), Unsigned) + 1 +
                         (2 * std::bit_cast<Unsigned>(before))) %
                        3;
    return before + std::bit_cast<Distances>(change) - 1;
  }

  [[nodiscard]] static int greatest(Distances distances) {
    const auto max = [](Distances one, Distances other) { return one > other ? one : other; };
    distances =
        max(distances, __builtin_shufflevector(distances, distances, 4, 5, 6, 7, 0, 1, 2, 3));
    distances =
        max(distances, __builtin_shufflevector(distances, distances, 2, 3, 0, 1, 4, 5, 6, 7));
    return std::max(distances[0], distances[1]);
  }

 private:
  [[nodiscard]] const Table& table_of(std::size_t view) const {
    return *tables_[plan_.views[view].pattern];
  }
  [[nodiscard]] Placement placement(std::size_t view, const auto& tile_cells) const {
    const auto& [pattern, tiles, cells] = plan_.views[view];
    Placement placed{};
    for (std::size_t i = 0; i < tiles.size(); ++i) placed[i] = cells[tile_cells[tiles[i]]];
    return placed;
  }
  /// This repeats `AbstractSpace::entry` with data that is closer at hand.
  [[nodiscard]] std::uint64_t entry(const Placements& placements, std::size_t view,
                                    int blank) const {
    return (placements[view] * cells_) + images_[blank][view];
  }

  Puzzle puzzle_;
  Manhattan manhattan_;
  Plan plan_;
  std::vector<std::shared_ptr<const Table>> tables_;
  DeferredHugePages huge_pages_;

  std::size_t views_ = plan_.views.size();
  std::uint64_t cells_ = puzzle_.region.cells();
  std::uint8_t tiles_ = puzzle_.tiles();
  std::array<const std::uint8_t*, kMaxViews> entries_{};
  std::array<TileInfo, kNoTile + 1> infos_{};
  std::vector<std::array<std::uint8_t, kMaxViews>> images_;  // Each cell as each view sees it.
  // What a tile in a cell adds to each linear view. A last row of zeros serves kNoTile.
  std::vector<Placements> terms_;
};

}  // namespace loyd::partial
