// Internal. Walking distance (Ken'ichiro Takahashi): vertical and horizontal moves, bounded apart.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

/// The puzzle seen along one axis. A *tally* says how many tiles in each line belong in each line,
/// and where the blank is; a move takes any tile of a neighbouring line into the blank's. The table
/// has every tally's distance from the goal, and its neighbours: 24,964 tallies for 4x4.
class WalkingTable {
 public:
  static constexpr int kMaxLines = 6;
  using LineCounts =
      std::array<std::array<int, kMaxLines>, kMaxLines>;  ///< By line, then home line.

  /// Throws Fault::limit or Fault::stopped.
  WalkingTable(int lines, int length, int blank_line, const Limits& limits);

  [[nodiscard]] std::uint32_t index(const LineCounts& line_counts, int blank_line) const;
  [[nodiscard]] std::size_t size() const { return codes_.size(); }
  [[nodiscard]] int distance(std::uint32_t index) const { return distances_[index]; }
  /// After a tile of line `home` has come from the line after the blank's, or from the one before.
  [[nodiscard]] std::uint32_t next(std::uint32_t index, bool from_after, int home) const {
    return next_[(((std::size_t{index} * 2) + (from_after ? 1 : 0)) * lines_) + home];
  }
  [[nodiscard]] std::size_t bytes() const;

 private:
  int lines_;
  int length_;
  std::vector<std::uint64_t> codes_;
  std::vector<std::uint32_t> by_code_;  // Indexes, in the order of their codes.
  std::vector<std::uint8_t> distances_;
  std::vector<std::uint32_t> next_;
};

/// Copies share their tables.
class WalkingDistance {
 public:
  using Value = std::array<std::uint32_t, 2>;  ///< The tallies of the rows and of the columns.

  /// The tables grow steeply: 5x4 has 6 million tallies, and 5x5 would have 66 million.
  [[nodiscard]] static bool serves(Size size);

  /// Throws Fault::input for a size that it does not serve, and Fault::limit or Fault::stopped.
  explicit WalkingDistance(const Puzzle& puzzle, const Limits& limits = {});

  /// The board must be solvable.
  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    std::array<WalkingTable::LineCounts, 2> line_count_tables{};
    for (int cell = 0; cell < cells_; ++cell) {
      if (cell == state.blank) continue;
      for (const int axis : {0, 1})
        ++line_count_tables[axis][line_[axis][cell]][line_[axis][state.board[cell]]];
    }
    return {tables_[0]->index(line_count_tables[0], line_[0][state.blank]),
            tables_[1]->index(line_count_tables[1], line_[1][state.blank])};
  }

  template <int Capacity>
  [[nodiscard]] Value update(Value value, const TileState<Capacity>& /*child*/,
                             const TileMove& move) const {
    const int axis = line_[0][move.from] == line_[0][move.to] ? 1 : 0;
    value[axis] = tables_[axis]->next(value[axis], move.from > move.to, line_[axis][move.tile]);
    return value;
  }

  [[nodiscard]] int estimate(const Value& value) const {
    return tables_[0]->distance(value[0]) + tables_[1]->distance(value[1]);
  }
  [[nodiscard]] static bool admissible(const Puzzle& puzzle) {
    return puzzle.metric == Metric::stm;
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr int kMaxServed = 20;

  int cells_;
  std::array<std::array<std::uint8_t, kMaxServed>, 2> line_{};  // Each cell's row, and its column.
  std::array<std::shared_ptr<const WalkingTable>, 2> tables_;
};

}  // namespace loyd::tiles
