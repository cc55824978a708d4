#include "tools/solver/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/domains/tiles/direction.hpp"

namespace loyd {

std::string_view notation_name(Notation notation) {
  return std::array{"tile", "blank", "numbers"}[static_cast<int>(notation)];
}

std::string_view notation_meaning(Notation notation) {
  return std::array{"each letter is the way the tile goes: Up, Down, Left, Right",
                    "each letter is the way the blank goes: Up, Down, Left, Right",
                    "each number is the tile that moves"}[static_cast<int>(notation)];
}

std::string format_moves(Board board, std::span<const Tile> tiles, Notation notation,
                         bool run_length) {
  if (notation == Notation::numbers)
    return fmt::format("{}", fmt::join(board.numbers_of(tiles), " "));
  std::string letters;
  for (const Tile tile : tiles) {
    const int before = board.blank();
    board.slide(tile);
    const int step = notation == Notation::blank ? board.blank() - before : before - board.blank();
    for (const tiles::Direction direction : tiles::kDirections) {
      if (tiles::offset(board.size(), direction) == step)
        letters += "ULRD"[static_cast<int>(direction)];
    }
  }
  if (!run_length) return letters;
  std::string text;
  for (std::size_t begin = 0, end = 0; begin < letters.size(); begin = end) {
    end = std::min(letters.size(), letters.find_first_not_of(letters[begin], begin));
    text += letters[begin];
    if (end - begin > 1) text += std::to_string(end - begin);
  }
  return text;
}

namespace solver {

LockedTiles::LockedTiles(const Board& board, std::span<const Tile> lock) {
  if (lock.empty()) return;
  const std::set<Tile> numbers(lock.begin(), lock.end());
  is_locked_.resize(board.tiles().size());
  for (const Tile tile : board.tiles()) is_locked_[tile] = numbers.contains(board.number(tile));
}

std::vector<Tile> tiles_on_path(Board board, std::span<const std::uint16_t> cells) {
  std::vector<Tile> slid;
  for (const int cell : cells) {
    const int step = tiles::step_towards(board.size(), board.blank(), cell);
    while (board.blank() != cell &&
           board.slide(slid.emplace_back(board.tiles()[board.blank() + step]))) {
    }
  }
  return slid;
}

std::vector<MovedTiles> legal_moves(const Board& board, Metric metric, const LockedTiles& locked) {
  std::vector<MovedTiles> moves;
  for (const tiles::Direction direction : tiles::kDirections) {
    MovedTiles slide;
    for (int cell = board.blank(); tiles::can_step(board.size(), cell, direction);) {
      cell += tiles::offset(board.size(), direction);
      if (locked.has(board.tiles()[cell])) break;
      slide.push_back(board.tiles()[cell]);
      moves.push_back(slide);
      if (metric == Metric::stm) break;
    }
  }
  return moves;
}

std::string format_move(const Board& board, std::span<const Tile> steps, Notation notation) {
  if (notation == Notation::numbers)
    return fmt::format("{}", fmt::join(board.numbers_of(steps), " "));
  std::string text;
  for (const tiles::Direction way : tiles::kDirections) {
    if (!tiles::can_step(board.size(), board.blank(), way)) continue;
    if (board.tiles()[board.blank() + tiles::offset(board.size(), way)] != steps[0]) continue;
    text = "ULRD"[static_cast<int>(notation == Notation::blank ? way : tiles::opposite(way))];
  }
  return steps.size() > 1 ? text + std::to_string(steps.size()) : text;
}

int count_moves(Board board, std::span<const Tile> tiles, Metric metric) {
  if (metric == Metric::stm) return static_cast<int>(tiles.size());
  int count = 0;
  for (; !tiles.empty(); ++count) tiles = tiles.subspan(play_move(board, tiles, metric));
  return count;
}

Board after(Board board, std::span<const Tile> tiles) {
  for (const Tile tile : tiles) board.slide(tile);
  return board;
}

}  // namespace solver
}  // namespace loyd
