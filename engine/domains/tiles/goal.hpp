// Internal, exported. What a sliding-tile board is to be turned into.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/domains/tiles/board.hpp"

namespace loyd {

/// A goal has a name, and then fits any size, or it is one arrangement.
///
/// A goal is *complete* if it has each of the tiles 0 to cells - 1 once. Any other goal is
/// *partial*: it has kAnyTile in some cells, or it has identical tiles. If a partial goal has no 0,
/// the blank may end in any cell that has kAnyTile.
class Goal {
 public:
  enum class Standard : std::uint8_t { blank_last, blank_first, snail };
  static constexpr std::array<std::string_view, 3> kStandardNames{"blank-last", "blank-first",
                                                                  "snail"};

  /// The names that `named` accepts, for a message.
  static constexpr std::string_view kNames =
      "blank-last, blank-first, snail, row, rows:N, column, columns:N, fringe";

  Goal(Standard standard = Standard::blank_last) : standard_(standard) {}
  Goal(const Board& board) : arrangement_(board.arrangement()) {}
  /// A single kAnyTile with no 0 is the blank. Throws Fault::input unless the blank has a cell.
  explicit Goal(Arrangement arrangement);

  /// Reads a name, or what `Arrangement::parse` reads. Throws Fault::input.
  static Goal parse(std::string_view text);
  /// The goal that has one of kNames. A partial one is a part of blank-last: its first rows, its
  /// first columns, or its fringe, which is the first row and the first column.
  static std::optional<Goal> named(std::string_view name);
  /// The first standard goal that `board`, which has the usual numbers, can reach.
  static std::optional<Goal> reachable_from(const Board& board);

  /// Throws Fault::input if the goal does not fit the size.
  [[nodiscard]] Arrangement arrangement(Size size) const;
  [[nodiscard]] bool is_complete() const;
  /// Throws Fault::input if the goal does not fit the size, or is partial.
  [[nodiscard]] Board board(Size size) const;
  /// The size, if the goal is one arrangement.
  [[nodiscard]] std::optional<Size> size() const;
  /// The goal's name, or its arrangement.
  [[nodiscard]] std::string to_string() const;

  /// Throws Fault::input, naming a tile, unless the board has the tiles that the goal needs.
  void check_tiles(const Board& board) const;
  [[nodiscard]] bool is_met_by(const Board& board) const;

 private:
  [[nodiscard]] bool is_named_part() const { return rows_ + columns_ > 0; }

  Standard standard_ = Standard::blank_last;
  // A named partial goal has the tiles of this many rows and columns.
  int rows_ = 0;
  int columns_ = 0;
  std::optional<Arrangement> arrangement_;
};

/// Whether a goal's cell, which has `wanted`, may end with this number.
[[nodiscard]] constexpr bool accepts(Tile wanted, Tile number) {
  return wanted == number || wanted == kAnyTile;
}

}  // namespace loyd
