#include "tools/io/boards/board_fields.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "engine/base/utf8.hpp"
#include "tools/io/boards/board_cells.hpp"
#include "tools/io/boards/board_heading.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

/// The names of each field. Where the input has several of them, the earliest here counts.
constexpr std::array<std::pair<BoardFields::Member, std::string_view>, 10> kFieldNames{{
    {&BoardFields::board,
     "board start initial tiles state scramble position configuration grid puzzle"},
    {&BoardFields::goal, "goal target final end desired"},
    {&BoardFields::id, "id name label title no number instance"},
    {&BoardFields::metric, "metric"},
    {&BoardFields::size, "size"},
    {&BoardFields::width, "width columns cols"},
    {&BoardFields::height, "height rows"},
    {&BoardFields::lock, "lock locked"},
    {&BoardFields::moves, "solution reconstruction moves"},
    {&BoardFields::notation, "notation"},
}};

/// Reduces "Goal state", "goalState" or "board_id" to the word that matters.
std::string field_keyword(std::string_view heading) {
  const std::string name =
      text::lower_case(text::trimmed(heading.substr(0, heading.find('(')), " \t*.:"));
  if (text::trimmed(name, " _0123456789") == "goal") return "goal";
  for (const std::string_view noun :
       {"state", "board", "position", "tiles", "grid", "layout", "configuration", "config"}) {
    if (!name.ends_with(noun) || name == noun) continue;
    return std::string(text::trimmed(name.substr(0, name.size() - noun.size()), " _-"));
  }
  const std::string last = name.substr(name.find_first_of(" _-") + 1);
  return text::is_among(last, "id name size metric") ? last : name;
}

std::optional<Size> size_in(const BoardFields& fields) {
  if (!fields.width.empty() && !fields.height.empty()) {
    return Size::parse(fields.width + "x" + fields.height);
  }
  // A number alone could be the side, the number of cells or the number of tiles.
  if (text::trimmed(fields.size, "0123456789").empty()) return std::nullopt;
  std::string compact = fields.size;
  std::erase(compact, ' ');
  return Size::parse(compact);
}

Arrangement board_in(std::string field, std::optional<Size> stated) {
  std::ranges::replace(field, '\n', '/');
  std::erase(field, '\r');
  const BoardLine line(field);
  if (line.width() == 0) text::refuse_input("{} is not a board", text::in_quotes(field));
  const std::vector<Token> cells = without_padding(line.cells());
  line.check_words(!size_of_cells(cells, stated));
  return board_of_cells(cells, stated);
}

}  // namespace

std::vector<Tile> parse_lock(std::string_view list) {
  std::string words(list);
  std::ranges::replace_if(
      words, [](char c) { return std::string_view(",;[]()").find(c) != std::string_view::npos; },
      ' ');
  std::vector<bool> is_locked;
  for (std::string_view rest = text::trimmed(words); !rest.empty(); rest = text::trimmed(rest)) {
    const std::string_view word = text::take_word(rest);
    const auto first = text::to_number<Tile>(word.substr(0, word.find('-')));
    const auto last = text::to_number<Tile>(word.substr(word.find('-') + 1));
    if (!first || !last || *first > *last || *last == kAnyTile) {
      text::refuse_input("the lock takes numbers of tiles, as in 1,2,3,4 or 1-4, and not {}",
                         text::in_quotes(word));
    }
    is_locked.resize(std::max<std::size_t>(is_locked.size(), *last + 1));
    std::fill(is_locked.begin() + *first, is_locked.begin() + *last + 1, true);
  }
  std::vector<Tile> tiles;
  for (std::size_t tile = 0; tile < is_locked.size(); ++tile) {
    if (is_locked[tile]) tiles.push_back(tile);
  }
  return tiles;
}

std::vector<BoardFields::Member> BoardFields::members_for(const std::vector<std::string>& names) {
  std::vector<std::string> keywords(names.size());
  std::ranges::transform(names, keywords.begin(), field_keyword);
  std::vector<Member> members(names.size());
  for (auto [member, rest] : kFieldNames) {
    auto found = keywords.end();
    while (!rest.empty() && found == keywords.end())
      found = std::ranges::find(keywords, text::take_word(rest));
    if (found != keywords.end()) members[found - keywords.begin()] = member;
  }
  return members;
}

void BoardFields::parse(std::optional<Size> stated, ParsedBoard& parsed) const {
  if (!is_utf8(id) || !is_utf8(board) || !is_utf8(goal)) {
    text::refuse_input("the line is not UTF-8 text; save the file as UTF-8");
  }
  parsed.id = id;
  if (board.empty()) text::refuse_input("the field for the board is missing or empty");
  const std::optional<Size> own_size = size_in(*this);
  parsed.board = board_in(board, own_size ? own_size : stated);
  parsed.metric = parse_metric(metric);
  if (!lock.empty()) parsed.lock = parse_lock(lock);
  if (parsed.wants_moves) parsed.moves = moves_in_fields(moves, notation);
  parsed.goal = goal_named(goal);
  try {
    if (!parsed.goal && !goal.empty()) parsed.goal = goal_of(board_in(goal, parsed.board->size));
  } catch (const Error& error) {
    text::refuse_input("in its goal: {}", error.what());
  }
}

}  // namespace loyd::io
