#include "engine/domains/tiles/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"

namespace loyd {
namespace {

void check_cell_count(Size size, std::size_t count) {
  size.check();
  if (std::cmp_equal(count, size.cells())) return;
  throw Error(Fault::input, fmt::format("a {} board has {} cells, not {}", size.to_string(),
                                        size.cells(), count));
}

void refuse_any_tile(const Arrangement& shown) {
  if (std::ranges::count(shown.numbers, kAnyTile) == 0) return;
  throw Error(Fault::input, "only a goal can have * for any tile; a board needs every number");
}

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

Arrangement Arrangement::parse(std::string_view text) {
  Arrangement read;
  auto& [size, numbers] = read;
  for (std::size_t at = 0, before = 0; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == '/' || text[at] == '\n') {
      const auto width = static_cast<int>(numbers.size() - std::exchange(before, numbers.size()));
      if (width > 0 && size.height++ == 0) size.width = width;
      if (width == 0 || width == size.width) continue;
      throw Error(Fault::input, fmt::format("row {} has {} cells, and row 1 has {}", size.height,
                                            width, size.width));
    }
    if (std::string_view(" ,\t\r").find(text[at]) != std::string_view::npos) continue;
    Tile& number = numbers.emplace_back(kAnyTile);
    if (text[at] == '*') continue;
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), number);
    if (error != std::errc{} || number == kAnyTile) {
      throw Error(Fault::input,
                  fmt::format("no tile's number starts at character {} of the board", at + 1));
    }
    at = end - text.data() - 1;
  }
  if (size.height < Size::kMinSide) {
    throw Error(Fault::input, "a board needs two rows or more, as in 1 2 3/4 5 6/7 8 0");
  }
  return read;
}

void Arrangement::check_size() const { check_cell_count(size, numbers.size()); }

bool Arrangement::is_permutation() const {
  std::vector<bool> seen(numbers.size());
  for (const Tile number : numbers) {
    if (number >= seen.size() || seen[number]) return false;
    seen[number] = true;
  }
  return true;
}

std::string Arrangement::to_string() const {
  std::string text;
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (cell > 0) text += size.column(cell) == 0 ? '/' : ' ';
    text += numbers[cell] == kAnyTile ? "*" : std::to_string(numbers[cell]);
  }
  return text;
}

Board::Board(Size size, std::vector<Tile> tiles) : size_(size), tiles_(std::move(tiles)) {
  check_cell_count(size, tiles_.size());
  check_tiles(size, tiles_);
  blank_ = static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin());
}

Board Board::parse(std::string_view text) {
  Arrangement read = Arrangement::parse(text);
  refuse_any_tile(read);
  return {read.size, std::move(read.numbers)};
}

Board Board::with_identical_tiles(Arrangement shown) {
  refuse_any_tile(shown);
  // Without exactly one blank, the constructor says what is wrong.
  if (shown.is_permutation() || std::ranges::count(shown.numbers, 0) != 1) {
    return {shown.size, std::move(shown.numbers)};
  }
  shown.check_size();
  std::vector<Tile> numbers{0};
  for (Tile& cell : shown.numbers) {
    if (cell != 0) numbers.push_back(std::exchange(cell, numbers.size()));
  }
  Board board(shown.size, std::move(shown.numbers));
  board.numbers_ = std::move(numbers);
  return board;
}

Board Board::with_identical_tiles(std::string_view text) {
  return with_identical_tiles(Arrangement::parse(text));
}

std::vector<Tile> Board::numbers_of(std::span<const Tile> tiles) const {
  std::vector<Tile> numbers(tiles.size());
  std::ranges::transform(tiles, numbers.begin(), [this](Tile tile) { return number(tile); });
  return numbers;
}

bool Board::operator==(const Board& other) const {
  if (has_usual_numbers() && other.has_usual_numbers()) {
    return size_ == other.size_ && tiles_ == other.tiles_;
  }
  return arrangement() == other.arrangement();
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

}  // namespace loyd
