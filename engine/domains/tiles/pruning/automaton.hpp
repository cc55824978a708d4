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

/// Accepts the sequences of blank moves that contain no duplicate word of up to `depth` moves.
/// Exactly the smallest optimal path of every board is sure to be accepted, so a search that uses
/// it must not prune duplicates in any other way; one that keeps ties accepts every optimal path.
///
/// For single-tile moves, a state has one row, and state c is the start for a blank in cell c. For
/// multi-tile moves, see `mtm_rows` and `mtm_start`. A state's number is that of its first row.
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
  /// A state's edges, then kNone in the places that are left.
  using Row = std::array<Edge, 4>;
  static_assert(sizeof(Row) == 16);

  /// For a board of up to 32 cells, with `depth` from 2 to 31; for multi-tile moves, up to 16 cells
  /// and depth 15.
  static Automaton build(Size size, int depth, const Control& control = {},
                         Metric metric = Metric::stm, Ties ties = Ties::pruned);

  /// The greatest depth at which `size` has about `paths` move sequences from all cells together.
  /// Building takes time in proportion to that number.
  static int depth_for(Size size, double paths, Metric metric = Metric::stm);

  /// The rows that a state of a multi-tile automaton takes. Its moves all lie along one axis.
  static constexpr int mtm_rows(Size size) { return (std::max(size.width, size.height) + 2) / 4; }
  /// The start of the multi-tile sequences whose first move lies along `axis`.
  static constexpr std::uint32_t mtm_start(Size size, int cell, Axis axis) {
    return ((2 * cell) + static_cast<int>(axis)) * mtm_rows(size);
  }

  /// From the `bytes()` of another.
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
