// Internal, exported. Sliding-tile boards as people write them.
#pragma once

#include <cstdint>
#include <optional>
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

/// Each of the tiles 0 to cells - 1, once, in reading order.
class Board {
 public:
  /// Throws Fault::input, naming the tiles that are repeated, missing or out of range.
  Board(Size size, std::vector<Tile> tiles);

  /// Reads what `to_string` writes. Line ends may part the rows too, and commas the tiles. Throws
  /// Fault::input.
  static Board parse(std::string_view text);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  /// The blank's cell.
  [[nodiscard]] int blank() const { return blank_; }

  /// Slides `tile` into the blank. Returns false, and changes nothing, unless they are neighbours.
  bool slide(Tile tile);

  /// Whether some sequence of moves turns this board into `goal`, which has the same size.
  [[nodiscard]] bool can_reach(const Board& goal) const;

  /// "1 2 3/4 5 6/7 8 0".
  [[nodiscard]] std::string to_string() const;

  bool operator==(const Board&) const = default;

 private:
  Size size_;
  std::vector<Tile> tiles_;
  int blank_ = 0;
};

/// The arrangement to reach: a standard one, which fits any size, or one board.
class Goal {
 public:
  enum class Standard : std::uint8_t { blank_last, blank_first, snail };

  Goal(Standard standard = Standard::blank_last) : standard_(standard) {}
  Goal(Board board) : board_(std::move(board)) {}

  /// "blank-last", "blank-first" or "snail".
  static std::optional<Goal> named(std::string_view name);
  /// The first standard goal that `board` can reach.
  static std::optional<Goal> reachable_from(const Board& board);

  /// Throws Fault::input if the goal is a board of another size.
  [[nodiscard]] Board board(Size size) const;
  /// The size, if the goal is one board.
  [[nodiscard]] std::optional<Size> size() const;
  /// A standard goal's name, or the board.
  [[nodiscard]] std::string to_string() const;

 private:
  Standard standard_ = Standard::blank_last;
  std::optional<Board> board_;
};

}  // namespace loyd
