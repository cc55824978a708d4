// Internal, exported. Moves on a Board in either metric, and the notations that people use for
// them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd {

enum class Notation : std::uint8_t {
  tile,     ///< A letter is the way the tile goes.
  blank,    ///< A letter is the way the blank goes.
  numbers,  ///< The tiles that slide.
};

[[nodiscard]] std::string_view notation_name(Notation notation);
/// What the notation means, for a reader.
[[nodiscard]] std::string_view notation_meaning(Notation notation);

/// `tiles` are legal moves from `board`. With `run_length`, RRDDD is written R2D3; numbers stay as
/// they are.
[[nodiscard]] std::string format_moves(Board board, std::span<const Tile> tiles,
                                       Notation notation = Notation::tile, bool run_length = false);

namespace solver {

/// One move: the tiles that slide, nearest to the blank first.
using MovedTiles = std::vector<Tile>;

/// The tiles of a board that show the numbers of a `SolveOptions::lock`.
class LockedTiles {
 public:
  LockedTiles() = default;
  LockedTiles(const Board& board, std::span<const Tile> lock);

  [[nodiscard]] bool has(Tile tile) const { return tile < is_locked_.size() && is_locked_[tile]; }

 private:
  std::vector<bool> is_locked_;
};

/// Lists every move, ordered by the direction of the blank (up, left, right, down) and then by
/// length. Seeded scrambles depend on this order.
[[nodiscard]] std::vector<MovedTiles> legal_moves(const Board& board, Metric metric,
                                                  const LockedTiles& locked = {});

/// The tiles that slide as the blank goes straight to each of these cells in turn.
[[nodiscard]] std::vector<Tile> tiles_on_path(Board board, std::span<const std::uint16_t> cells);

/// Plays the first move of `steps`, which are legal and not empty. Returns how many steps it has.
std::size_t play_move(Board& board, const auto& steps, Metric metric) {
  const int before = board.blank();
  board.slide(steps[0]);
  const int offset = board.blank() - before;
  std::size_t count = 1;
  for (; metric == Metric::mtm && count < steps.size(); ++count) {
    const int ahead = board.blank() + offset;
    if (ahead < 0 || ahead >= board.size().cells() || board.tiles()[ahead] != steps[count]) break;
    board.slide(steps[count]);
  }
  return count;
}

/// One legal move, as `format_moves` writes it with run lengths. It does not copy the board.
[[nodiscard]] std::string format_move(const Board& board, std::span<const Tile> steps,
                                      Notation notation);

/// The number of moves that these legal steps make.
[[nodiscard]] int count_moves(Board board, std::span<const Tile> tiles, Metric metric);

/// Returns the board after `tiles` have slid. They must be legal steps.
[[nodiscard]] Board after(Board board, std::span<const Tile> tiles);

}  // namespace solver
}  // namespace loyd
