// Internal. The pattern of a multi-tile PDB, and the indexing of its entries.
//
// A slide along a row does not change the order of the tiles in row-major order. The boards that
// such slides connect therefore form a *class*, which is given by the blank's row and that *string*
// of tiles. Column classes are defined in the same way. Each board links its row class to its
// column class, and a solution is a walk that spends one move in each class that it visits. The
// graph of classes is bipartite, so each step changes the distance to a goal class by exactly 1. As
// in the single-tile metric, one bit per entry is then enough.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/domains/tiles/direction.hpp"

namespace loyd::pdb {

using tiles::across, tiles::Axis, tiles::kAxes;

/// One byte for each cell, tile or position of a board of up to 16 cells.
using Lanes = std::array<std::uint8_t, 16>;

/// The PDB does not distinguish tiles of the same *kind*. It holds the distance from every class to
/// its goal, which is a row class. Kinds a to d form one *group* and kinds e to h another. Each
/// group has 1 to 8 tiles.
struct MtmPattern {
  Size size;
  int row = 0;        ///< The blank's row in the goal.
  std::string kinds;  ///< The goal's string, with each tile's kind as a letter.

  [[nodiscard]] bool valid() const;

  auto operator<=>(const MtmPattern&) const = default;
};

/// Returns the cells that form the string of a board's class along `axis`, in order.
[[nodiscard]] std::vector<int> string_cells(Size size, int blank, Axis axis);

/// The sizes of a PDB's parts. A string is split into a *shape*, which is the set of positions that
/// the second group holds, and the *order* of the kinds within each group. The PDB has one *side*
/// for each axis, and a side has a *block* for each line and shape. A block is a bit matrix whose
/// rows are padded to whole bytes. Its rows are the orders of the first group on the row side, and
/// the orders of the second group on the column side.
struct MtmLayout {
  /// Bytes after each side, so that any row can be read in whole vectors.
  static constexpr std::size_t kPadding = 64;

  struct Side {
    std::uint32_t lines, rows, columns, row_bytes, block_bytes;
    std::uint64_t start;
  };

  std::array<int, 2> tiles{};  ///< The number of tiles in each group.
  std::uint32_t shapes = 0;
  std::array<Side, 2> sides{};  ///< Indexed by axis.
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;

  explicit MtmLayout(const MtmPattern& pattern);

  [[nodiscard]] const Side& side(Axis axis) const { return sides[static_cast<int>(axis)]; }
  /// Returns the byte offset of a block.
  [[nodiscard]] std::uint64_t block(Axis axis, std::uint64_t line, std::uint32_t shape) const {
    return side(axis).start + (((line * shapes) + shape) * side(axis).block_bytes);
  }
};

/// Numbers the members of a set of 16-bit codes in rising order.
struct Numbering {
  std::vector<std::uint16_t> codes;
  std::vector<std::uint16_t> numbers;  ///< Indexed by code.
};

/// The shapes of strings of one length. A shape's code has bit p set if position p is in the second
/// group.
struct MtmShapes : Numbering {
  /// For each shape, the positions of the first group, and from lane 8 onwards those of the second.
  /// The other lanes hold kNoLane.
  std::vector<Lanes> positions;
};

/// In a byte shuffle, this index gives 0.
inline constexpr std::uint8_t kNoLane = 0x80;

/// Encodes a kind for lookups: its group is in bit 7, and its number within the group is in bits 6
/// and 5.
[[nodiscard]] constexpr std::uint8_t kind_byte(char letter) { return (letter - 'a') << 5; }

class MtmIndex : public MtmLayout {
 public:
  explicit MtmIndex(const MtmPattern& pattern);

  [[nodiscard]] const MtmShapes& shape_numbers() const { return *shapes_; }
  /// An order's code has the low bit of the kind at position p in bit p, and its high bit in bit 8
  /// + p.
  [[nodiscard]] const Numbering& orders(int group) const { return orders_[group]; }

  /// Returns the index of a class's bit. `string` holds kind bytes.
  [[nodiscard]] std::uint64_t entry(Axis axis, int line, const Lanes& string) const;
  [[nodiscard]] std::uint64_t goal() const { return goal_; }

 private:
  std::shared_ptr<const MtmShapes> shapes_;
  std::array<Numbering, 2> orders_;
  std::uint64_t goal_;
};

}  // namespace loyd::pdb
