#include "tools/io/boards/move_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

/// A direction with its count, or a tile.
struct WrittenMove {
  std::optional<tiles::Direction> direction;
  std::size_t number = 1;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Four to a row, in the order of Direction. Words come before their initials.
constexpr std::array<std::string_view, 12> kSpellings{"up", "left", "right", "down", "u", "l",
                                                      "r",  "d",    "↑",     "←",    "→", "↓"};

[[noreturn]] void refuse_moves(std::string_view text, std::size_t at, std::string_view why) {
  const std::string_view rest = text.substr(at, 12);
  throw Error(Fault::input, fmt::format("cannot read the moves at character {}, '{}': {}", at + 1,
                                        rest.substr(0, rest.find_first_of(" ,\r\n")), why));
}

/// Directions and numbers, each on its own.
std::vector<WrittenMove> split_moves(std::string_view text) {
  const std::string lower = text::lower_case(text);
  std::vector<WrittenMove> moves;
  for (std::size_t at = 0; at < lower.size();) {
    const std::string_view rest = std::string_view(lower).substr(at);
    const auto* const spelling =
        std::ranges::find_if(kSpellings, [&](auto s) { return rest.starts_with(s); });
    WrittenMove move{.direction = {}, .begin = at};
    if (spelling != kSpellings.end()) {
      move.direction = static_cast<tiles::Direction>((spelling - kSpellings.begin()) % 4);
      at += spelling->size();
    } else if (rest[0] >= '0' && rest[0] <= '9') {
      const auto read = std::from_chars(rest.data(), rest.data() + rest.size(), move.number);
      if (read.ec != std::errc{} || move.number > kMaxSteps)
        refuse_moves(text, at, "the number is too large");
      at += read.ptr - rest.data();
    } else if (rest[0] == '#') {
      at = lower.find('\n', at);
      continue;
    } else if (rest.starts_with("\ufeff") || rest.starts_with("\u00a0")) {
      at += rest[0] == '\xc2' ? 2 : 3;
      continue;
    } else if (std::string_view(" \t\r\n,;.->[]()\"'").find(rest[0]) != std::string_view::npos) {
      // In cube notation R' undoes R, and (RD)3 repeats: neither may pass for a separator.
      const bool prime =
          rest[0] == '\'' && !moves.empty() && !lower.substr(0, moves[0].begin).ends_with('\'');
      const bool repeat = rest[0] == ')' && rest.size() > 1 && rest[1] >= '0' && rest[1] <= '9';
      if (prime || repeat) refuse_moves(text, at, "write each move out");
      ++at;
      continue;
    } else {
      refuse_moves(text, at, "write U, D, L and R, or the numbers of the tiles");
    }
    move.end = at;
    moves.push_back(move);
    if (moves.size() > 2 * kMaxSteps)
      refuse_moves(text, move.begin, "there are more than 8 million steps");
  }
  return moves;
}

/// Joins each count to its direction: the one before it, or after it if the text opens with a
/// count.
std::vector<WrittenMove> read_moves(std::string_view text) {
  std::vector<WrittenMove> parts = split_moves(text);
  if (std::ranges::none_of(parts,
                           [](const WrittenMove& part) { return part.direction.has_value(); }))
    return parts;
  const bool count_first = !parts.front().direction;
  std::vector<WrittenMove> moves;
  std::size_t steps = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    WrittenMove move = parts[i];
    if (i + 1 < parts.size()) {
      const WrittenMove& next = parts[i + 1];
      const WrittenMove& count = count_first ? move : next;
      const WrittenMove& way = count_first ? next : move;
      if (way.direction && !count.direction && next.begin == move.end) {
        move = {way.direction, count.number, move.begin, next.end};
        ++i;
      }
    }
    if (!move.direction)
      refuse_moves(text, move.begin, "a count must touch its direction, as in R2");
    if (move.number == 0) refuse_moves(text, move.begin, "a count is 1 or more");
    steps += move.number;
    if (steps > kMaxSteps) refuse_moves(text, move.begin, "there are more than 8 million steps");
    moves.push_back(move);
  }
  return moves;
}

class Player {
 public:
  Player(const Board& board, Notation notation, Metric metric)
      : played_{.notation = notation, .tiles = {}, .reached = board, .illegal = {}},
        metric_(metric) {}

  /// Returns why the move is illegal, or nothing.
  std::string play(const WrittenMove& move) {
    if (!move.direction) return slide(move.number);
    const bool blank = played_.notation == Notation::blank;
    const tiles::Direction way = blank ? *move.direction : tiles::opposite(*move.direction);
    for (std::size_t done = 0; done < move.number; ++done) {
      if (step(way)) continue;
      const std::string_view edge =
          std::array{"top", "left", "right", "bottom"}[static_cast<int>(way)];
      const std::string_view name = kSpellings[static_cast<int>(*move.direction)];
      // A line that is too long is one bad move, not a good one and a bad one.
      if (metric_ == Metric::mtm && last_ == way) --moves_;
      return fmt::format("{}the blank is at the {} edge, so {} go {}",
                         done > 0 ? fmt::format("after {} of its steps ", done) : "", edge,
                         blank ? "it cannot" : "no tile can", name);
    }
    return {};
  }

  [[nodiscard]] int moves() const { return moves_; }
  [[nodiscard]] ReplayResult result() && { return std::move(played_); }

 private:
  bool step(tiles::Direction way) {
    Board& board = played_.reached;
    if (!tiles::can_step(board.size(), board.blank(), way)) return false;
    played_.tiles.push_back(board.tiles()[board.blank() + tiles::offset(board.size(), way)]);
    board.slide(played_.tiles.back());
    if (std::exchange(last_, way) != way || metric_ == Metric::stm) ++moves_;
    return true;
  }

  std::string slide(std::size_t tile) {
    const Board& board = played_.reached;
    const Size size = board.size();
    if (tile == 0 || tile >= board.tiles().size())
      return fmt::format("a {} board has no tile {}", size.to_string(), tile);
    for (const tiles::Direction way : tiles::kDirections) {
      int steps = 0;
      for (int cell = board.blank(); tiles::can_step(size, cell, way);) {
        cell += tiles::offset(size, way);
        ++steps;
        if (board.tiles()[cell] != tile) continue;
        if (steps > 1 && metric_ == Metric::stm) {
          return fmt::format("tile {} is not next to the blank; --metric mtm slides a whole line",
                             tile);
        }
        if (played_.tiles.size() + steps > kMaxSteps)
          throw Error(Fault::input, "the moves have more than 8 million steps");
        for (; steps > 0; --steps) step(way);
        return {};
      }
    }
    return fmt::format("tile {} is not {} the blank", tile,
                       metric_ == Metric::stm ? "next to" : "in line with");
  }

  ReplayResult played_;
  Metric metric_;
  std::optional<tiles::Direction> last_;
  int moves_ = 0;
};

}  // namespace

ReplayResult play_moves(const Board& board, std::string_view text, Notation notation,
                        Metric metric) {
  const std::vector<WrittenMove> moves = read_moves(text);
  if (!moves.empty() && !moves.front().direction) {
    notation = Notation::numbers;
  } else if (!moves.empty() && notation == Notation::numbers) {
    throw Error(Fault::input,
                "the moves are directions, not numbers; give --moves tile or --moves blank");
  }
  Player player(board, notation, metric);
  std::optional<IllegalMove> illegal;
  for (const WrittenMove& move : moves) {
    std::string reason = player.play(move);
    if (reason.empty()) continue;
    illegal = {player.moves() + 1, move.begin,
               std::string(text.substr(move.begin, move.end - move.begin)), std::move(reason)};
    break;
  }
  ReplayResult played = std::move(player).result();
  played.illegal = std::move(illegal);
  return played;
}

std::string describe(const IllegalMove& move) {
  return fmt::format("move {} ({}) is illegal: {}", move.number, move.text, move.reason);
}

}  // namespace loyd::io
