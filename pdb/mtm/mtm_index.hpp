// Internal. What a multi-tile table is about, and how its entries are numbered.
//
// Slides along a row never change the order of the tiles read row by row. So the boards that one
// such slide connects form a *class*: the blank's row, and that *string* of tiles. Columns do the
// same. Each board joins its row class to its column class, and a solution is a walk that spends
// one move in each class on its way. The graph is bipartite, so every step changes the distance to
// one chosen class by exactly 1, and one bit an entry is enough here too.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::pdb {

/// One byte for each cell, tile or place of a board of up to 16 cells.
using Lanes = std::array<std::uint8_t, 16>;

/// A table cannot tell tiles of one *kind* apart. It holds the distance from every class to one row
/// class, its goal. Kinds a to d form one *group* and e to h another, each of 1 to 8 tiles.
struct MtmPattern {
  Size size;
  int row = 0;        ///< The blank's, in the goal.
  std::string kinds;  ///< The goal's string: a letter for each tile.

  [[nodiscard]] bool valid() const;

  auto operator<=>(const MtmPattern&) const = default;
};

/// The cells that make the string of a board's class, in order.
[[nodiscard]] std::vector<int> string_cells(Size size, int blank, tiles::Axis axis);

/// The sizes of a table's parts. A string splits into a *shape*, the places that the second group
/// holds, and the *order* of the kinds within each group. Each axis has a *side* of the table, with
/// a *block* for each line and shape. A block is a matrix of bits with rows of whole bytes: a row
/// for each order of the first group on the row side, and of the second on the column side.
struct MtmLayout {
  /// After each side, so that a row can be read in whole vectors.
  static constexpr std::size_t kPadding = 64;

  struct Side {
    std::uint32_t lines, rows, columns, row_bytes, block_bytes;
    std::uint64_t start;
  };

  std::array<int, 2> tiles{};  ///< By group.
  std::uint32_t shapes = 0;
  std::array<Side, 2> sides{};  ///< By axis.
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;

  explicit MtmLayout(const MtmPattern& pattern);

  [[nodiscard]] const Side& side(tiles::Axis axis) const { return sides[static_cast<int>(axis)]; }
  /// Where a block starts, in bytes.
  [[nodiscard]] std::uint64_t block(tiles::Axis axis, std::uint64_t line,
                                    std::uint32_t shape) const {
    return side(axis).start + (((line * shapes) + shape) * side(axis).block_bytes);
  }
};

/// Numbers the members of a set of 16-bit codes in rising order.
struct Numbering {
  std::vector<std::uint16_t> codes;
  std::vector<std::uint16_t> numbers;  ///< By code.
};

/// The shapes of strings of one length. A shape's code has bit p set if place p is in the second
/// group.
struct MtmShapes : Numbering {
  /// By shape: the places of the first group, and from lane 8 those of the second. Other lanes hold
  /// kNoLane.
  std::vector<Lanes> places;
};

/// In a byte shuffle, this index gives 0.
inline constexpr std::uint8_t kNoLane = 0x80;

/// A kind, as a look-up holds it: its group in bit 7, and its number in the group in bits 6 and 5.
[[nodiscard]] constexpr std::uint8_t kind_byte(char letter) { return (letter - 'a') << 5; }

class MtmIndex : public MtmLayout {
 public:
  explicit MtmIndex(const MtmPattern& pattern);

  [[nodiscard]] const MtmShapes& shape_numbers() const { return *shapes_; }
  /// An order's code has the low bit of the kind at place p in bit p, and its high bit in bit 8 +
  /// p.
  [[nodiscard]] const Numbering& orders(int group) const { return orders_[group]; }

  /// The number of a class's bit. `string` holds kind bytes.
  [[nodiscard]] std::uint64_t entry(tiles::Axis axis, int line, const Lanes& string) const;
  [[nodiscard]] std::uint64_t goal() const { return goal_; }

 private:
  std::shared_ptr<const MtmShapes> shapes_;
  std::array<Numbering, 2> orders_;
  std::uint64_t goal_;
};

}  // namespace loyd::pdb
