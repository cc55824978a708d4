// Internal. The automaton that prunes duplicate paths (Taylor and Korf, 1993).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/base/control.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "engine/domains/tiles/pruning/duplicate_words.hpp"

namespace loyd::tiles {

/// Accepts the sequences of blank moves that contain no duplicate word of up to `depth` moves. Of a
/// board's optimal paths, only the lexicographically least is sure to be accepted, so a search that
/// uses the automaton must not prune duplicates in any other way. An automaton built with
/// Ties::kept accepts every optimal path.
///
/// In the single-tile metric a state has one row, and state c is the start state for a blank in
/// cell c. For the multi-tile metric, see `mtm_rows` and `mtm_start`. A state's number is the index
/// of its first row.
class Automaton {
 public:
  /// Bits 0-1 are the blank's direction (0 for a multi-tile move), bits 2-6 its new cell, and the
  /// rest the next state.
  struct Edge {
    static constexpr std::uint32_t kNone = ~0U;
    std::uint32_t bits;

    [[nodiscard]] unsigned direction() const { return bits & 3; }
    [[nodiscard]] unsigned cell() const { return (bits >> 2) & 31; }
    [[nodiscard]] std::uint32_t state() const { return bits >> 7; }
    [[nodiscard]] bool exists() const { return bits != kNone; }
  };
  /// A state's edges, padded with kNone.
  using Row = std::array<Edge, 4>;
  static_assert(sizeof(Row) == 16);

  /// In the single-tile metric the board may have up to 32 cells, and `depth` is from 2 to 31. In
  /// the multi-tile metric the limits are 16 cells and a depth of 15.
  static Automaton build(Size size, int depth, const Control& control = {},
                         Metric metric = Metric::stm, Ties ties = Ties::pruned);

  /// Returns the greatest depth at which a board has about `paths` move sequences, summed over all
  /// cells of the blank. The time to build an automaton is proportional to that number.
  static int depth_for(Size size, double paths, Metric metric = Metric::stm);

  /// The number of rows in a state of a multi-tile automaton. All of a state's moves lie along one
  /// axis.
  static constexpr int mtm_rows(Size size) { return (std::max(size.width, size.height) + 2) / 4; }
  /// The start state for the multi-tile sequences whose first move lies along `axis`.
  static constexpr std::uint32_t mtm_start(Size size, int cell, Axis axis) {
    return ((2 * cell) + static_cast<int>(axis)) * mtm_rows(size);
  }

  /// Takes the `bytes()` of another automaton.
  explicit Automaton(MappedBuffer rows) : rows_(std::move(rows)) { rows_.freeze(); }

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return rows_.bytes(); }
  [[nodiscard]] std::uint64_t checksum() const { return rows_.checksum(); }
  [[nodiscard]] std::span<const Row> rows() const {
    return {reinterpret_cast<const Row*>(bytes().data()), bytes().size() / sizeof(Row)};
  }

 private:
  MappedBuffer rows_;
};

}  // namespace loyd::tiles
