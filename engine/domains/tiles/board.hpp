// Internal, exported. Sliding-tile boards as people write them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loyd {

/// A tile's number; 0 is the blank.
using Tile = std::uint16_t;

enum class Metric : std::uint8_t {
  stm,  ///< Sliding one tile is one move.
  mtm,  ///< Sliding a line of tiles is one move.
};

[[nodiscard]] constexpr std::string_view metric_name(Metric metric) {
  return metric == Metric::stm ? "stm" : "mtm";
}

/// Cells are numbered from 0 in reading order.
struct Size {
  static constexpr int kMinSide = 2;
  static constexpr int kMaxSide = 128;

  int width = 0;
  int height = 0;

  /// Reads "WxH". Throws Fault::input.
  static Size parse(std::string_view text);
  /// Throws Fault::input unless both sides are within the limits.
  void check() const;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] constexpr int row(int cell) const { return cell / width; }
  [[nodiscard]] constexpr int column(int cell) const { return cell % width; }
  /// Steps between two cells.
  [[nodiscard]] constexpr int distance(int from, int to) const {
    const int rows = row(from) - row(to);
    const int columns = column(from) - column(to);
    return (rows < 0 ? -rows : rows) + (columns < 0 ? -columns : columns);
  }
  [[nodiscard]] std::string to_string() const;

  auto operator<=>(const Size&) const = default;
};

/// In a goal, this stands for any tile. People write it as `*`.
inline constexpr Tile kAnyTile = 65535;

/// The numbers that are written in the cells of a board or a goal, in reading order.
struct Arrangement {
  Size size;
  std::vector<Tile> numbers;

  /// Reads what `to_string` writes. Line ends may part the rows too, and commas the cells. Throws
  /// Fault::input.
  static Arrangement parse(std::string_view text);

  /// Throws Fault::input unless the size is within the limits, and each cell has a number.
  void check_size() const;
  /// Whether each of the numbers 0 to cells - 1 occurs once.
  [[nodiscard]] bool is_permutation() const;
  /// "1 2 3/4 * */* * 0".
  [[nodiscard]] std::string to_string() const;

  bool operator==(const Arrangement&) const = default;
};

/// Each of the tiles 0 to cells - 1, once, in reading order.
///
/// A tile usually shows its own number. On a board that is made by `with_identical_tiles`, several
/// tiles may show one number. Such a board still tells its tiles apart, so that a list of tiles is
/// an unambiguous solution: they are 1, 2, 3 and so on in reading order, and `number` gives what
/// each shows.
class Board {
 public:
  /// Throws Fault::input, naming the tiles that are repeated, missing or out of range.
  Board(Size size, std::vector<Tile> tiles);

  /// Reads what `to_string` writes, as `Arrangement::parse` does. Throws Fault::input.
  static Board parse(std::string_view text);

  /// These accept any numbers, provided that there is one blank. They throw Fault::input.
  static Board with_identical_tiles(Arrangement shown);
  static Board with_identical_tiles(std::string_view text);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  /// The blank's cell.
  [[nodiscard]] int blank() const { return blank_; }

  /// Whether every tile shows its own number, from 1 to cells - 1.
  [[nodiscard]] bool has_usual_numbers() const { return numbers_.empty(); }
  /// The number that a tile shows.
  [[nodiscard]] Tile number(Tile tile) const { return has_usual_numbers() ? tile : numbers_[tile]; }
  [[nodiscard]] std::vector<Tile> numbers_of(std::span<const Tile> tiles) const;
  [[nodiscard]] Arrangement arrangement() const { return {size_, numbers_of(tiles_)}; }

  /// Slides `tile` into the blank. Returns false, and changes nothing, unless they are neighbours.
  bool slide(Tile tile);

  /// Whether some sequence of moves turns this board into `goal`, which has the same size. Both
  /// boards must have the usual numbers.
  [[nodiscard]] bool can_reach(const Board& goal) const;

  /// "1 2 3/4 5 6/7 8 0".
  [[nodiscard]] std::string to_string() const { return arrangement().to_string(); }

  /// Two boards are equal if they show the same numbers.
  bool operator==(const Board& other) const;

 private:
  Size size_;
  std::vector<Tile> tiles_;
  std::vector<Tile> numbers_;  // Indexed by tile. It is empty if the board has the usual numbers.
  int blank_ = 0;
};

}  // namespace loyd
