#include "engine/domains/tiles/goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"

namespace loyd {
namespace {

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

/// With the noun "row", this gives 1 for "row", 3 for "rows:3", and 0 for any other name.
int lines_in(std::string_view name, const std::string& noun) {
  if (name == noun) return 1;
  if (!name.starts_with(noun + "s:")) return 0;
  int lines = 0;
  const char* const end = name.data() + name.size();
  const bool is_number = std::from_chars(name.data() + noun.size() + 2, end, lines).ptr == end;
  return is_number ? std::max(lines, 0) : 0;
}

std::string name_of_lines(int lines, std::string_view noun) {
  return lines == 1 ? std::string(noun) : fmt::format("{}s:{}", noun, lines);
}

std::string how_often(int count) {
  if (count <= 2) return count == 1 ? "once" : "twice";
  return fmt::format("{} times", count);
}

}  // namespace

Goal::Goal(Arrangement arrangement) : arrangement_(std::move(arrangement)) {
  arrangement_->check_size();
  std::vector<Tile>& numbers = arrangement_->numbers;
  const auto blanks = std::ranges::count(numbers, 0);
  const auto stars = std::ranges::count(numbers, kAnyTile);
  if (blanks > 1) throw Error(Fault::input, "the blank (0) is repeated; write * for any tile");
  if (blanks + stars == 0) throw Error(Fault::input, "the blank (0) is missing");
  if (blanks == 0 && stars == 1) std::ranges::replace(numbers, kAnyTile, Tile{0});
}

Goal Goal::parse(std::string_view text) {
  if (const std::optional<Goal> goal = named(text)) return *goal;
  return Goal(Arrangement::parse(text));
}

std::optional<Goal> Goal::named(std::string_view name) {
  const auto found = std::ranges::find(kStandardNames, name);
  if (found != kStandardNames.end()) {
    return Goal(static_cast<Standard>(found - kStandardNames.begin()));
  }
  Goal part;
  part.rows_ = name == "fringe" ? 1 : lines_in(name, "row");
  part.columns_ = name == "fringe" ? 1 : lines_in(name, "column");
  return part.is_named_part() ? std::optional(part) : std::nullopt;
}

std::optional<Goal> Goal::reachable_from(const Board& board) {
  for (const Standard goal : {Standard::blank_last, Standard::blank_first, Standard::snail}) {
    if (board.can_reach(Goal(goal).board(board.size()))) return goal;
  }
  return std::nullopt;
}

Arrangement Goal::arrangement(Size size) const {
  if (arrangement_) {
    if (arrangement_->size == size) return *arrangement_;
    throw Error(Fault::input, fmt::format("the board is {}, but the goal is {}", size.to_string(),
                                          arrangement_->size.to_string()));
  }
  size.check();
  if (standard_ == Standard::snail) return {size, snail_tiles(size)};
  std::vector<Tile> numbers(size.cells());
  std::iota(numbers.begin(), numbers.end(), 0);
  if (standard_ == Standard::blank_last) std::ranges::rotate(numbers, numbers.begin() + 1);
  if (rows_ > size.height || columns_ > size.width) {
    throw Error(Fault::input, fmt::format("a {} board is too small for the goal {}",
                                          size.to_string(), to_string()));
  }
  for (int cell = 0; is_named_part() && cell < size.cells(); ++cell) {
    if (size.row(cell) >= rows_ && size.column(cell) >= columns_) numbers[cell] = kAnyTile;
  }
  return {size, std::move(numbers)};
}

bool Goal::is_complete() const {
  return arrangement_ ? arrangement_->is_permutation() : !is_named_part();
}

Board Goal::board(Size size) const {
  if (is_complete()) return {size, arrangement(size).numbers};
  throw Error(Fault::input,
              fmt::format("this needs a goal that has each of the board's tiles once, and the goal "
                          "{:.200} is partial",
                          to_string()));
}

std::optional<Size> Goal::size() const {
  return arrangement_ ? std::optional(arrangement_->size) : std::nullopt;
}

std::string Goal::to_string() const {
  if (arrangement_) return arrangement_->to_string();
  if (!is_named_part()) return std::string(kStandardNames[static_cast<int>(standard_)]);
  if (rows_ > 0 && columns_ > 0) return "fringe";
  return rows_ > 0 ? name_of_lines(rows_, "row") : name_of_lines(columns_, "column");
}

void Goal::check_tiles(const Board& board) const {
  if (is_complete()) {
    // The constructor names the tiles that are repeated, missing or too large.
    if (!board.has_usual_numbers()) std::ignore = Board(board.size(), board.arrangement().numbers);
    return;
  }
  struct Counts {
    int in_goal = 0;
    int on_board = 0;
  };
  std::map<Tile, Counts> counts;
  for (const Tile number : arrangement(board.size()).numbers) ++counts[number].in_goal;
  for (const Tile tile : board.tiles()) ++counts[board.number(tile)].on_board;
  for (const auto& [number, count] : counts) {
    if (number == kAnyTile || count.in_goal <= count.on_board) continue;
    throw Error(
        Fault::input,
        fmt::format("the goal has tile {} {}, but the board {}", number, how_often(count.in_goal),
                    count.on_board == 0 ? "lacks it" : "has it " + how_often(count.on_board)));
  }
}

bool Goal::is_met_by(const Board& board) const {
  return std::ranges::equal(
      arrangement(board.size()).numbers, board.tiles(),
      [&](Tile wanted, Tile tile) { return accepts(wanted, board.number(tile)); });
}

}  // namespace loyd
