// Internal. The heuristic for a partial goal: the maximum of Manhattan distance and some tables.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/huge_pages.hpp"
#include "heuristics/partial/manhattan.hpp"
#include "heuristics/partial/pattern_choice.hpp"
#include "pdb/partial/partial_table.hpp"

namespace loyd::partial {

/// The puzzle has at most kMaxSearchedCells. Threads may share a heuristic.
struct Heuristic {
  /// A view with its table.
  struct Lookup : View {
    const Table* table;

    /// `tile_cells` has the cell of each tile of the puzzle.
    [[nodiscard]] Placement placement(const auto& tile_cells) const {
      Placement placed{};
      for (std::size_t i = 0; i < tiles.size(); ++i) placed[i] = cells[tile_cells[tiles[i]]];
      return placed;
    }
    [[nodiscard]] std::uint64_t entry(std::uint32_t rank, int blank) const {
      return table->space().entry(rank, cells[blank]);
    }
    [[nodiscard]] int distance(const State& state) const;
  };

  /// What a search needs to know when one tile slides.
  struct TileInfo {
    std::uint8_t tile_class = 0;
    std::uint8_t first_of_class = 0;
    std::uint8_t class_size = 0;
    std::uint8_t views = 0;  ///< One bit for each view that has the tile.
  };
  static_assert(kMaxViews <= 8);

  /// `its_tables` are those of the plan's patterns, in order.
  explicit Heuristic(Puzzle its_puzzle, const Plan& plan = {},
                     std::vector<std::shared_ptr<const Table>> its_tables = {});

  [[nodiscard]] int estimate(const State& state) const;
  /// It identifies the puzzle and the tables.
  [[nodiscard]] std::uint64_t digest() const;
  /// The memory, without the tables.
  [[nodiscard]] std::size_t bytes() const;

  Puzzle puzzle;
  Manhattan manhattan;
  std::vector<std::shared_ptr<const Table>> tables;
  std::vector<Lookup> lookups;
  std::vector<TileInfo> tile_infos;
  bool is_exact;
  DeferredHugePages huge_pages;
};

}  // namespace loyd::partial
