// Internal. Numbers the placements of a few classes of tiles on a region.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"

namespace loyd::partial {

/// Tables and searches hold a cell in one byte, and keep the last value to mean no cell.
inline constexpr int kMaxSearchedCells = 255;
inline constexpr int kMaxPatternTiles = 16;

/// The cell of each tile of a pattern, class by class, and in any order within a class.
using Placement = std::array<std::uint8_t, kMaxPatternTiles>;

/// The number of ways to place the classes on so many cells.
[[nodiscard]] double count_placements(int cells, std::span<const TileClass> classes);
/// The size of their PlacementIndex.
[[nodiscard]] double count_ranks(int cells, std::span<const TileClass> classes);

/// A rank has one digit for each class. The digit is the rank, in the combinatorial number system,
/// of the class's set of cells among the cells that the earlier classes leave free.
///
/// If the tiles are distinct and few, the index is *linear* instead: each digit is simply its
/// tile's cell. Up to half of the ranks then have two tiles in one cell and go unused, but a move
/// changes the rank by one addition.
class PlacementIndex {
 public:
  /// The pattern has at most kMaxPatternTiles tiles, and fewer than 2^32 ranks.
  explicit PlacementIndex(const Puzzle& pattern);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] int tiles() const { return tiles_; }

  [[nodiscard]] bool is_linear() const { return is_linear_; }
  /// What a tile in a cell adds to a linear rank.
  [[nodiscard]] std::uint32_t term(std::size_t tile, int cell) const { return terms_[tile][cell]; }

  [[nodiscard]] std::uint32_t rank(const Placement& cells) const {
    const auto lanes = std::bit_cast<Lanes>(cells);
    Lanes free_below = lanes;
    Lanes ordinal = first_of_class_;
    for (int tile = 0; tile < tiles_; ++tile) {
      const auto is_above = std::bit_cast<Lanes>(lanes > cells[tile]);
      free_below -= is_above & in_later_class_[tile];
      ordinal += is_above & in_same_class_[tile];
    }
    std::uint32_t sum = 0;
    for (int tile = 0; tile < tiles_; ++tile) sum += terms_[ordinal[tile]][free_below[tile]];
    return sum;
  }

  [[nodiscard]] Placement unrank(std::uint32_t rank) const;

 private:
  /// One byte for each tile, so that a tile's cell is compared with all the others at once.
  using Lanes = std::uint8_t __attribute__((vector_size(kMaxPatternTiles)));

  struct Digit {
    int first_tile = 0;
    int tiles = 0;
    std::uint32_t weight = 0;
  };

  int cells_;
  int tiles_ = 0;
  bool is_linear_;
  std::uint32_t size_ = 1;
  std::vector<Digit> digits_;
  Lanes first_of_class_{};
  // For each tile, these have a 1 in the lanes of the tiles of later classes, and of its own class.
  // In a linear index they are empty.
  std::array<Lanes, kMaxPatternTiles> in_later_class_{};
  std::array<Lanes, kMaxPatternTiles> in_same_class_{};
  // What a tile adds to the rank, by its ordinal if each class is sorted, and by its free cell.
  std::vector<std::array<std::uint32_t, kMaxSearchedCells + 1>> terms_;
};

}  // namespace loyd::partial
