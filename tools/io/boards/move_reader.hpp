// Internal. Reads moves in any notation, and plays them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/solver/moves.hpp"

namespace loyd::io {

/// Twice what the largest board is given at first.
inline constexpr std::size_t kMaxSteps = 8'000'000;

struct IllegalMove {
  int number = 0;          ///< From 1, in the metric.
  std::size_t offset = 0;  ///< Of the move in the text, in bytes.
  std::string text;        ///< The move as it was written.
  std::string reason;
};

struct ReplayResult {
  Notation notation;        ///< That in which the text was read.
  std::vector<Tile> tiles;  ///< One for each legal step.
  Board reached;
  std::optional<IllegalMove> illegal;  ///< The move that ended the play.
};

/// Plays `text` on `board`. The text is tile numbers, or directions: letters, words or arrows, with
/// counts or without. Directions are the blank's if `notation` says so, and otherwise the tile's.
/// In the multi-tile metric a number may name the far end of a line. Throws Fault::input for text
/// that is neither. A move of a tile in `lock` is illegal, and so is a number that two tiles within
/// reach show.
[[nodiscard]] ReplayResult play_moves(const Board& board, std::string_view text, Notation notation,
                                      Metric metric, std::span<const Tile> lock = {});

/// Users write the numbers that tiles show. This gives the tiles, for `SolveOptions::known_tiles`.
/// Throws Fault::input if the board has identical tiles, and a step is illegal or ambiguous.
[[nodiscard]] std::vector<Tile> known_tiles_showing(const Board& board, std::vector<Tile> numbers);

/// "move 3 (R) is illegal: ...".
[[nodiscard]] std::string describe(const IllegalMove& move);

}  // namespace loyd::io
