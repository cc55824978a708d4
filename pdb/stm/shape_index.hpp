// Internal. Numbers the shapes that a pattern can take.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "engine/base/mapped_buffer.hpp"
#include "pdb/stm/pattern.hpp"

namespace loyd::pdb {

/// The cells that a pattern's tiles occupy, and the free region that holds the blank.
struct Shape {
  CellSet occupied;
  CellSet region;
};

/// Shapes are numbered by their occupied cells, read as a binary number, and then by the first cell
/// of the blank's region. One index serves all patterns with the same board size and number of
/// tiles.
///
/// Each set of occupied cells has a record. It holds the number of the set's first shape in 4
/// bytes. Then, for each domino of a fixed tiling of the board, 4 bits say which region the
/// domino's free cells are in. A record takes 8 bytes on a 4x4 board and 11 bytes on a 5x5 board.
class ShapeIndex {
 public:
  /// The part of the index that a lookup needs. It is small enough to copy next to other hot data.
  struct Lookup {
    const std::uint16_t* low;  ///< A set's record starts at low[its low bits] + high[the others].
    const std::uint32_t* high;
    const std::uint8_t* records;
    const std::uint8_t* domino_shift;  ///< Indexed by cell.
    std::uint32_t low_bits;

    [[nodiscard]] const std::uint8_t* record(CellSet occupied) const {
      return records + (low[occupied & (only(low_bits) - 1)] + high[occupied >> low_bits]);
    }
    [[nodiscard]] std::uint32_t shape(const std::uint8_t* record, unsigned blank) const {
      std::uint32_t first = 0;
      std::uint64_t regions = 0;
      std::memcpy(&first, record, sizeof first);
      std::memcpy(&regions, record + sizeof first, sizeof regions);
      return first + ((regions >> domino_shift[blank]) & 15);
    }
  };

  /// Returns the index, which is shared with any other current user.
  static std::shared_ptr<const ShapeIndex> get(Size size, int count);

  /// Counts the shapes without building the index.
  static std::uint64_t count_shapes(Size size, int count);
  /// How many sets of `count` cells there are.
  static std::uint64_t count_sets(Size size, int count);

  ShapeIndex(Size size, int count);
  ShapeIndex(const ShapeIndex&) = delete;
  ShapeIndex& operator=(const ShapeIndex&) = delete;

  [[nodiscard]] std::uint32_t size() const { return shapes_; }
  [[nodiscard]] const Lookup& lookup() const { return lookup_; }
  [[nodiscard]] std::uint32_t shape(CellSet occupied, int blank) const {
    return lookup_.shape(lookup_.record(occupied), blank);
  }
  /// Every shape, in order.
  [[nodiscard]] std::vector<Shape> list() const;

 private:
  Size board_;
  int count_;
  std::uint32_t shapes_ = 0;
  std::vector<std::uint16_t> low_;
  std::vector<std::uint32_t> high_;
  std::array<std::uint8_t, tiles::kMaxSetCells> domino_shift_{};
  MappedBuffer records_;
  Lookup lookup_{};
};

}  // namespace loyd::pdb
