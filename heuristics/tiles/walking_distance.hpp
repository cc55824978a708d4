// Internal. Walking distance (Ken'ichiro Takahashi), which bounds the vertical and the horizontal
// moves separately.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/stm/tile_domain.hpp"

namespace loyd::tiles {

/// The abstraction of the puzzle along one axis. An abstract state gives the blank's line, and
/// counts how many tiles in each line belong in each line. A move takes any tile of a neighbouring
/// line into the blank's line. The table holds every state's successors and its distance from the
/// goal. A 4x4 board has 24,964 states.
class WalkingTable {
 public:
  static constexpr int kMaxLines = 6;
  /// Indexed by line and then by home line.
  using LineCounts = std::array<std::array<int, kMaxLines>, kMaxLines>;

  /// Throws Fault::limit or Fault::stopped.
  WalkingTable(int lines, int length, int blank_line, const Limits& limits);

  [[nodiscard]] std::uint32_t index(const LineCounts& line_counts, int blank_line) const;
  [[nodiscard]] std::size_t size() const { return codes_.size(); }
  [[nodiscard]] int distance(std::uint32_t index) const { return distances_[index]; }
  /// Returns the successor in which a tile that belongs in line `home` has entered the blank's
  /// line, from the line after it or from the line before it.
  [[nodiscard]] std::uint32_t next(std::uint32_t index, bool from_after, int home) const {
    return next_[(((std::size_t{index} * 2) + (from_after ? 1 : 0)) * lines_) + home];
  }
  [[nodiscard]] std::size_t bytes() const;

 private:
  int lines_;
  int length_;
  std::vector<std::uint64_t> codes_;
  std::vector<std::uint32_t> by_code_;  // The state indexes, sorted by code.
  std::vector<std::uint8_t> distances_;
  std::vector<std::uint32_t> next_;
};

/// Copies share their tables.
class WalkingDistance {
 public:
  /// The abstract states of the rows and of the columns.
  using Value = std::array<std::uint32_t, 2>;

  /// The tables grow steeply: 5x4 has 6 million states, and 5x5 would have 66 million.
  [[nodiscard]] static bool serves(Size size);

  /// Throws Fault::input for an unsupported size. Also throws Fault::limit and Fault::stopped.
  explicit WalkingDistance(const Puzzle& puzzle, const Limits& limits = {});

  /// The board must be solvable.
  template <int Capacity>
  [[nodiscard]] Value evaluate(const TileState<Capacity>& state) const {
    std::array<WalkingTable::LineCounts, 2> counts{};
    for (int cell = 0; cell < cells_; ++cell) {
      if (cell == state.blank) continue;
      for (const int axis : {0, 1})
        ++counts[axis][line_[axis][cell]][line_[axis][state.board[cell]]];
    }
    return {tables_[0]->index(counts[0], line_[0][state.blank]),
            tables_[1]->index(counts[1], line_[1][state.blank])};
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
