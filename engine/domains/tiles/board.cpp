#include "engine/domains/tiles/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"

namespace loyd {
namespace {

constexpr std::array<std::string_view, 3> kGoalNames{"blank-last", "blank-first", "snail"};

/// Throws unless `tiles` is a permutation of 0 to its length less one.
void check_tiles(Size size, std::span<const Tile> tiles) {
  std::vector<int> count(tiles.size());
  std::optional<std::string> fault;
  for (const Tile tile : tiles) {
    const bool known = tile < tiles.size();
    if ((known && ++count[tile] == 1) || fault) continue;
    if (!known) {
      fault = fmt::format("tile {} is too large for a {} board", tile, size.to_string());
    } else {
      fault = tile == 0 ? "the blank (0) is repeated" : fmt::format("tile {} is repeated", tile);
    }
  }
  if (!fault) return;
  const auto missing = std::ranges::find(count, 0) - count.begin();
  throw Error(Fault::input,
              fmt::format("{}, and {} is missing", *fault,
                          missing == 0 ? "the blank (0)" : fmt::format("tile {}", missing)));
}

/// 1, 2, 3 ... clockwise from the top left corner, with the blank where the spiral ends.
std::vector<Tile> snail_tiles(Size size) {
  constexpr std::array kTurns{tiles::Direction::right, tiles::Direction::down,
                              tiles::Direction::left, tiles::Direction::up};
  std::vector<Tile> tiles(size.cells());
  for (int tile = 1, cell = 0, turn = 0; tile < size.cells(); ++tile) {
    tiles[cell] = tile;
    if (!tiles::can_step(size, cell, kTurns[turn]) ||
        tiles[cell + tiles::offset(size, kTurns[turn])] != 0) {
      turn = (turn + 1) % 4;
    }
    cell += tiles::offset(size, kTurns[turn]);
  }
  return tiles;
}

}  // namespace

Size Size::parse(std::string_view text) {
  Size size;
  const char* const end = text.data() + text.size();
  const auto [cross, width_error] = std::from_chars(text.data(), end, size.width);
  if (width_error == std::errc{} && cross != end && (*cross == 'x' || *cross == 'X')) {
    const auto [rest, height_error] = std::from_chars(cross + 1, end, size.height);
    if (height_error == std::errc{} && rest == end) {
      size.check();
      return size;
    }
  }
  throw Error(Fault::input, fmt::format("'{}' is not a size; write WIDTHxHEIGHT, as in 4x4", text));
}

void Size::check() const {
  if (std::min(width, height) >= kMinSide && std::max(width, height) <= kMaxSide) return;
  throw Error(Fault::input, fmt::format("a board cannot be {}: each side has {} to {} cells",
                                        to_string(), kMinSide, kMaxSide));
}

std::string Size::to_string() const { return fmt::format("{}x{}", width, height); }

Board Board::parse(std::string_view text) {
  Size size;
  std::vector<Tile> tiles;
  for (std::size_t at = 0, before = 0; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == '/' || text[at] == '\n') {
      const auto width = static_cast<int>(tiles.size() - std::exchange(before, tiles.size()));
      if (width > 0 && size.height++ == 0) size.width = width;
      if (width == 0 || width == size.width) continue;
      throw Error(Fault::input, fmt::format("row {} has {} cells, and row 1 has {}", size.height,
                                            width, size.width));
    }
    if (std::string_view(" ,\t\r").find(text[at]) != std::string_view::npos) continue;
    const auto [end, error] =
        std::from_chars(&text[at], text.data() + text.size(), tiles.emplace_back());
    if (error != std::errc{}) {
      throw Error(Fault::input,
                  fmt::format("no tile's number starts at character {} of the board", at + 1));
    }
    at = end - text.data() - 1;
  }
  if (size.height < Size::kMinSide) {
    throw Error(Fault::input, "a board needs two rows or more, as in 1 2 3/4 5 6/7 8 0");
  }
  return {size, std::move(tiles)};
}

Board::Board(Size size, std::vector<Tile> tiles) : size_(size), tiles_(std::move(tiles)) {
  size.check();
  if (std::cmp_not_equal(tiles_.size(), size.cells())) {
    throw Error(Fault::input, fmt::format("a {} board has {} cells, not {}", size.to_string(),
                                          size.cells(), tiles_.size()));
  }
  check_tiles(size, tiles_);
  blank_ = static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin());
}

bool Board::slide(Tile tile) {
  for (const tiles::Direction direction : tiles::kDirections) {
    const int cell = blank_ + tiles::offset(size_, direction);
    if (!tiles::can_step(size_, blank_, direction) || tiles_[cell] != tile) continue;
    std::swap(tiles_[blank_], tiles_[cell]);
    blank_ = cell;
    return true;
  }
  return false;
}

// A move swaps two cells and takes the blank one step, so the parity of the permutation and that
// of the blank's distance change together. Every board on which they agree can be solved.
bool Board::can_reach(const Board& goal) const {
  std::vector<int> home(tiles_.size());
  for (int cell = 0; cell < size_.cells(); ++cell) home[goal.tiles_[cell]] = cell;
  std::vector<Tile> tiles = tiles_;
  int swaps = 0;
  for (int cell = 0; cell < size_.cells(); ++cell) {
    for (; home[tiles[cell]] != cell; ++swaps) std::swap(tiles[cell], tiles[home[tiles[cell]]]);
  }
  return (swaps + size_.distance(blank_, goal.blank_)) % 2 == 0;
}

std::string Board::to_string() const {
  std::string text;
  for (int cell = 0; cell < size_.cells(); ++cell) {
    if (cell > 0) text += size_.column(cell) == 0 ? '/' : ' ';
    text += std::to_string(tiles_[cell]);
  }
  return text;
}

std::optional<Goal> Goal::named(std::string_view name) {
  const auto* const found = std::ranges::find(kGoalNames, name);
  if (found == kGoalNames.end()) return std::nullopt;
  return Goal(static_cast<Standard>(found - kGoalNames.begin()));
}

std::optional<Goal> Goal::reachable_from(const Board& board) {
  for (const Standard goal : {Standard::blank_last, Standard::blank_first, Standard::snail}) {
    if (board.can_reach(Goal(goal).board(board.size()))) return goal;
  }
  return std::nullopt;
}

Board Goal::board(Size size) const {
  if (board_) {
    if (board_->size() == size) return *board_;
    throw Error(Fault::input, fmt::format("the board is {}, but the goal is {}", size.to_string(),
                                          board_->size().to_string()));
  }
  size.check();
  if (standard_ == Standard::snail) return {size, snail_tiles(size)};
  std::vector<Tile> tiles(size.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  if (standard_ == Standard::blank_last) std::ranges::rotate(tiles, tiles.begin() + 1);
  return {size, std::move(tiles)};
}

std::optional<Size> Goal::size() const {
  return board_ ? std::optional(board_->size()) : std::nullopt;
}

std::string Goal::to_string() const {
  return board_ ? board_->to_string() : std::string(kGoalNames[static_cast<int>(standard_)]);
}

}  // namespace loyd
