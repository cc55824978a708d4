// Internal. The features of a board that an evaluator weighs, and the index of each weight.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::learned {

using tiles::Axis, tiles::Direction, tiles::kDirections;

/// There are three kinds of feature:
///
/// - A *position* feature says that a given tile, or the blank, is in a given cell.
/// - A *conflict* feature says that two tiles are in their home row or column in the wrong order.
/// - A *pair* feature says that two cells that touch at a side or a corner hold tiles with given
///   *displacements*. A displacement is the offset from a tile to its home, clamped to kReach rows
///   and columns. The blank has a special displacement.
///
/// A board has one byte for each cell, which holds the home of the tile in that cell.
class Features {
 public:
  static constexpr int kMostCells = 256;
  static constexpr int kReach = 3;
  static constexpr int kSpan = (2 * kReach) + 1;
  /// A displacement has three bits for the row offset above three bits for the column offset. Both
  /// are counted from -kReach.
  static constexpr int kDisplacements = kSpan * 8;
  static constexpr int kBlankDisplacement = kDisplacements - 1;
  static_assert(kSpan < 8 && kDisplacements <= 256);

  struct Offset {
    int rows = 0;
    int columns = 0;

    bool operator==(const Offset&) const = default;
  };
  /// The offsets from the first cell of a pair to the second.
  static constexpr std::array<Offset, 4> kPairings{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};

  explicit Features(const tiles::Puzzle& puzzle);

  [[nodiscard]] const tiles::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] int cells() const { return cells_; }
  [[nodiscard]] int count() const { return pair(kPairings.size(), 0, 0); }

  [[nodiscard]] int position(int cell, int tile) const { return (cell * cells_) + tile; }
  [[nodiscard]] int conflict(Axis axis, int line) const {
    return (cells_ * cells_) + line + (axis == Axis::row ? 0 : puzzle_.size.height);
  }
  [[nodiscard]] int pair(int pairing, int first, int second) const {
    return conflict(Axis::column, puzzle_.size.width) +
           (((pairing * kDisplacements) + first) * kDisplacements) + second;
  }

  [[nodiscard]] static constexpr int displacement_of(Offset to_home) {
    return ((std::clamp(to_home.rows, -kReach, kReach) + kReach) * 8) +
           std::clamp(to_home.columns, -kReach, kReach) + kReach;
  }
  [[nodiscard]] static constexpr Offset offset_of(int displacement) {
    return {(displacement / 8) - kReach, (displacement % 8) - kReach};
  }
  [[nodiscard]] Offset offset_between(int from, int to) const {
    return {line(Axis::row, to) - line(Axis::row, from),
            line(Axis::column, to) - line(Axis::column, from)};
  }
  [[nodiscard]] int displacement(int cell, int tile) const {
    return displacements_[position(cell, tile)];
  }
  /// Returns the cell at `offset` from `cell`, or -1 if that is off the board.
  [[nodiscard]] int cell_at_offset(int cell, Offset offset) const;

  /// A cell's row or column.
  [[nodiscard]] int line(Axis axis, int cell) const { return lines_[static_cast<int>(axis)][cell]; }

  /// Calls `visit(feature)` once for each occurrence of a feature on the board.
  template <class Visit>
  void for_each(const std::uint8_t* board, Visit visit) const {
    std::array<std::uint8_t, kMostCells> displacements;
    for (int cell = 0; cell < cells_; ++cell) {
      visit(position(cell, board[cell]));
      displacements[cell] = displacement(cell, board[cell]);
    }
    for (const AdjacentPair& adjacent_pair : adjacent_pairs_) {
      visit(adjacent_pair.feature + (displacements[adjacent_pair.first] * kDisplacements) +
            displacements[adjacent_pair.second]);
    }
    for_each_conflict(board, Axis::row, visit);
    for_each_conflict(board, Axis::column, visit);
  }

 private:
  struct AdjacentPair {
    int feature;
    std::uint8_t first;
    std::uint8_t second;
  };

  template <class Visit>
  void for_each_conflict(const std::uint8_t* board, Axis axis, Visit& visit) const {
    const Size size = puzzle_.size;
    const bool rows = axis == Axis::row;
    const auto& home_line = home_lines_[static_cast<int>(axis)];
    std::array<std::uint8_t, Size::kMaxSide + 1> in_home_line;
    for (int at = 0; at < (rows ? size.height : size.width); ++at) {
      int found = 0;
      for (int i = 0; i < (rows ? size.width : size.height); ++i) {
        in_home_line[found] = board[rows ? (at * size.width) + i : (i * size.width) + at];
        found += home_line[in_home_line[found]] == at ? 1 : 0;
      }
      int wrong = 0;
      for (int second = 1; second < found; ++second) {
        for (int first = 0; first < second; ++first)
          wrong += in_home_line[first] > in_home_line[second];
      }
      for (; wrong > 0; --wrong) visit(conflict(axis, at));
    }
  }

  tiles::Puzzle puzzle_;
  int cells_;
  std::vector<std::uint8_t> displacements_;
  std::vector<AdjacentPair> adjacent_pairs_;
  std::array<std::array<std::uint8_t, kMostCells>, 2> lines_{};
  std::array<std::array<std::uint8_t, kMostCells>, 2> home_lines_{};  // The blank has no home line.
};

}  // namespace loyd::learned
