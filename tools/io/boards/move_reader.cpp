#include "tools/io/boards/move_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"

namespace loyd::io {
namespace {

/// A direction with its count, or a tile.
struct WrittenMove {
  std::optional<tiles::Direction> direction;
  std::size_t number = 1;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// These two are in the order of Direction.
constexpr std::array<std::string_view, 4> kWords{"up", "left", "right", "down"};
constexpr std::array<std::string_view, 4> kArrows{"↑", "←", "→", "↓"};

/// For each byte, the index of the word that has it as its initial in either case, or else 4.
constexpr auto kInitials = [] {
  std::array<std::uint8_t, 256> initials{};
  initials.fill(4);
  for (std::size_t i = 0; i < kWords.size(); ++i) {
    initials[kWords[i][0]] = initials[kWords[i][0] - 'a' + 'A'] = i;
  }
  return initials;
}();

[[noreturn]] void refuse_moves(std::string_view text, std::size_t at, std::string_view why) {
  const std::string_view rest = text.substr(at, 12);
  throw Error(Fault::input, fmt::format("cannot read the moves at character {}, '{}': {}", at + 1,
                                        rest.substr(0, rest.find_first_of(" ,\r\n")), why));
}

/// Whether `text` starts with `word`, which is in lower case, in either case.
bool starts_with_word(std::string_view text, std::string_view word) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(text.substr(0, word.size()), word, {}, lower);
}

/// Gives the directions and the numbers of a text, each on its own, in constant memory.
class MoveLexer {
 public:
  explicit MoveLexer(std::string_view text) : text_(text) {}

  std::optional<WrittenMove> next() {
    while (at_ < text_.size()) {
      WrittenMove part{.direction = {}, .begin = at_};
      if (read_direction(part) || read_number(part)) {
        part.end = at_;
        if (!first_) first_ = part.begin;
        return part;
      }
      skip_separator();
    }
    return std::nullopt;
  }

 private:
  bool read_direction(WrittenMove& part) {
    const std::string_view rest = text_.substr(at_);
    const std::size_t initial = kInitials[static_cast<unsigned char>(rest[0])];
    if (initial < 4) {
      part.direction = static_cast<tiles::Direction>(initial);
      at_ += starts_with_word(rest, kWords[initial]) ? kWords[initial].size() : 1;
      return true;
    }
    if (rest[0] != kArrows[0][0]) return false;
    const auto arrow = std::ranges::find(kArrows, rest.substr(0, kArrows[0].size()));
    if (arrow == kArrows.end()) return false;
    part.direction = static_cast<tiles::Direction>(arrow - kArrows.begin());
    at_ += arrow->size();
    return true;
  }

  bool read_number(WrittenMove& part) {
    if (text_[at_] < '0' || text_[at_] > '9') return false;
    const auto read = std::from_chars(&text_[at_], text_.data() + text_.size(), part.number);
    if (read.ec != std::errc{} || part.number > kMaxSteps)
      refuse_moves(text_, at_, "the number is too large");
    at_ = read.ptr - text_.data();
    return true;
  }

  void skip_separator() {
    const std::string_view rest = text_.substr(at_);
    if (std::string_view(" \t\r\n,;.->[]()\"'").find(rest[0]) != std::string_view::npos) {
      // In cube notation R' undoes R, and (RD)3 repeats: neither may pass for a separator.
      const bool prime = rest[0] == '\'' && first_ && !text_.substr(0, *first_).ends_with('\'');
      const bool repeat = rest[0] == ')' && rest.size() > 1 && rest[1] >= '0' && rest[1] <= '9';
      if (prime || repeat) refuse_moves(text_, at_, "write each move out");
      ++at_;
    } else if (rest[0] == '#') {
      at_ = text_.find('\n', at_);
    } else if (rest.starts_with("\ufeff") || rest.starts_with("\u00a0")) {
      at_ += rest[0] == '\xc2' ? 2 : 3;
    } else {
      refuse_moves(text_, at_, "write U, D, L and R, or the numbers of the tiles");
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::optional<std::size_t> first_;  // Where the first part begins.
};

bool has_direction(std::string_view text) {
  MoveLexer lexer(text);
  while (const auto part = lexer.next()) {
    if (part->direction) return true;
  }
  return false;
}

/// Calls `visit` for each move while it returns true. In a text of `directions`, each count is
/// joined to its direction: the one before it, or after it if the text opens with a count.
void for_each_written_move(std::string_view text, bool directions, auto visit) {
  MoveLexer lexer(text);
  std::optional<WrittenMove> next = lexer.next();
  const bool count_first = next && !next->direction;
  while (next) {
    WrittenMove move = *std::exchange(next, lexer.next());
    if (directions && next && next->begin == move.end) {
      const WrittenMove& count = count_first ? move : *next;
      const WrittenMove& way = count_first ? *next : move;
      if (way.direction && !count.direction) {
        move = {way.direction, count.number, move.begin, next->end};
        next = lexer.next();
      }
    }
    if (!visit(move)) return;
  }
}

/// Checks all of the text, and returns the least number of steps that it has.
std::size_t count_steps(std::string_view text, bool directions) {
  std::size_t steps = 0;
  for_each_written_move(text, directions, [&](const WrittenMove& move) {
    if (directions && !move.direction)
      refuse_moves(text, move.begin, "a count must touch its direction, as in R2");
    if (directions && move.number == 0) refuse_moves(text, move.begin, "a count is 1 or more");
    steps += directions ? move.number : 1;
    if (steps > kMaxSteps) refuse_moves(text, move.begin, "there are more than 8 million steps");
    return true;
  });
  return steps;
}

class Player {
 public:
  Player(const Board& board, Notation notation, Metric metric, std::span<const Tile> lock,
         std::size_t steps)
      : played_{.notation = notation, .tiles = {}, .reached = board, .illegal = {}},
        metric_(metric),
        locked_(board, lock) {
    played_.tiles.reserve(steps);
  }

  /// Returns why the move is illegal, or nothing.
  std::string play(const WrittenMove& move) {
    if (!move.direction) return slide(move.number);
    const bool blank = played_.notation == Notation::blank;
    const tiles::Direction way = blank ? *move.direction : tiles::opposite(*move.direction);
    for (std::size_t done = 0; done < move.number; ++done) {
      if (step(way)) continue;
      // A line that is too long is one bad move, not a good one and a bad one.
      if (metric_ == Metric::mtm && last_ == way) --moves_;
      if (tiles::can_step(played_.reached.size(), played_.reached.blank(), way))
        return why_locked(way);
      const std::string_view edge =
          std::array{"top", "left", "right", "bottom"}[static_cast<int>(way)];
      const std::string_view name = kWords[static_cast<int>(*move.direction)];
      return fmt::format("{}the blank is at the {} edge, so {} go {}",
                         done > 0 ? fmt::format("after {} of its steps ", done) : "", edge,
                         blank ? "it cannot" : "no tile can", name);
    }
    return {};
  }

  [[nodiscard]] int moves() const { return moves_; }
  [[nodiscard]] ReplayResult result() && { return std::move(played_); }

 private:
  [[nodiscard]] Tile tile_towards(tiles::Direction way) const {
    const Board& board = played_.reached;
    return board.tiles()[board.blank() + tiles::offset(board.size(), way)];
  }

  [[nodiscard]] std::string why_locked(tiles::Direction way) const {
    return fmt::format("tile {} is locked", played_.reached.number(tile_towards(way)));
  }

  bool step(tiles::Direction way) {
    Board& board = played_.reached;
    if (!tiles::can_step(board.size(), board.blank(), way) || locked_.has(tile_towards(way)))
      return false;
    played_.tiles.push_back(tile_towards(way));
    board.slide(played_.tiles.back());
    if (std::exchange(last_, way) != way || metric_ == Metric::stm) ++moves_;
    return true;
  }

  /// The way from the blank to a tile in its row or column.
  struct OffsetFromBlank {
    tiles::Direction way;
    int steps;
  };

  /// Finds the tiles that show a number, at most so many steps from the blank.
  [[nodiscard]] std::vector<OffsetFromBlank> find(std::size_t number, int most_steps) const {
    const Board& board = played_.reached;
    std::vector<OffsetFromBlank> found;
    for (const tiles::Direction way : tiles::kDirections) {
      for (int steps = 1, cell = board.blank();
           steps <= most_steps && tiles::can_step(board.size(), cell, way); ++steps) {
        cell += tiles::offset(board.size(), way);
        if (board.number(board.tiles()[cell]) == number) found.push_back({way, steps});
      }
    }
    return found;
  }

  std::string slide(std::size_t number) {
    const Board& board = played_.reached;
    std::vector<OffsetFromBlank> found = find(number, 1);
    if (found.empty() && metric_ == Metric::mtm) found = find(number, Size::kMaxSide);
    if (found.size() > 1) {
      return fmt::format("several tiles with the number {} could move; give directions instead",
                         number);
    }
    if (found.empty()) {
      if (number == 0 || number >= kAnyTile ||
          std::ranges::count(board.arrangement().numbers, number) == 0) {
        return fmt::format("a {} board has no tile {}", board.size().to_string(), number);
      }
      if (metric_ == Metric::mtm)
        return fmt::format("tile {} is not in line with the blank", number);
      return fmt::format(
          "tile {} is not next to the blank{}", number,
          find(number, Size::kMaxSide).empty() ? "" : "; --metric mtm slides a whole line");
    }
    const auto [way, steps] = found.front();
    if (played_.tiles.size() + steps > kMaxSteps)
      throw Error(Fault::input, "the moves have more than 8 million steps");
    for (int done = 0; done < steps; ++done) {
      if (!step(way)) return why_locked(way);
    }
    return {};
  }

  ReplayResult played_;
  Metric metric_;
  solver::LockedTiles locked_;
  std::optional<tiles::Direction> last_;
  int moves_ = 0;
};

}  // namespace

ReplayResult play_moves(const Board& board, std::string_view text, Notation notation, Metric metric,
                        std::span<const Tile> lock) {
  const bool directions = has_direction(text);
  const std::size_t steps = count_steps(text, directions);
  if (!directions && steps > 0) {
    notation = Notation::numbers;
  } else if (directions && notation == Notation::numbers) {
    throw Error(Fault::input,
                "the moves are directions, not numbers; give --moves tile or --moves blank");
  }
  Player player(board, notation, metric, lock, steps);
  std::optional<IllegalMove> illegal;
  for_each_written_move(text, directions, [&](const WrittenMove& move) {
    std::string reason = player.play(move);
    if (reason.empty()) return true;
    illegal = {player.moves() + 1, move.begin,
               std::string(text.substr(move.begin, move.end - move.begin)), std::move(reason)};
    return false;
  });
  ReplayResult played = std::move(player).result();
  played.illegal = std::move(illegal);
  return played;
}

std::vector<Tile> known_tiles_showing(const Board& board, std::vector<Tile> numbers) {
  if (board.has_usual_numbers()) return numbers;
  ReplayResult played =
      play_moves(board, fmt::to_string(fmt::join(numbers, " ")), Notation::numbers, Metric::stm);
  if (played.illegal) throw Error(Fault::input, "known_tiles: " + describe(*played.illegal));
  return std::move(played.tiles);
}

std::string describe(const IllegalMove& move) {
  return fmt::format("move {} ({}) is illegal: {}", move.number, move.text, move.reason);
}

}  // namespace loyd::io
