#include "tools/io/boards/board_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "tools/io/boards/board_cells.hpp"

namespace loyd::io {
namespace {

/// Reads the cells of `list` as the positions of tile 0, 1, 2 and so on.
Arrangement inverse_of(const Arrangement& positions) {
  const Board list(positions.size, positions.numbers);
  std::vector<Tile> tiles(list.tiles().size());
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) tiles[list.tiles()[tile]] = tile;
  return {list.size(), std::move(tiles)};
}

/// Whether the line names a spreadsheet's columns, or its separator, as "sep=;" does.
bool is_spreadsheet_header(const BoardLine& line) {
  return (line.word_count() > 1 && line.title().find(' ') == std::string::npos) ||
         line.text().starts_with("sep=");
}

}  // namespace

bool BoardText::read_heading() {
  const InputLine& line = *lines_.peek(0);
  if (line.has_only_moves()) {
    if (!line.moves->empty()) lines_.refuse_first("these moves follow no board");
    lines_.pop();
    return true;
  }
  if (read_lock(line)) return true;
  const Heading heading(line);
  const bool states_metric = !heading.metric.empty() && line.is_text();
  if (states_metric) metric_ = heading.metric;
  if (read_goal(line, heading)) return true;
  if (states_metric) lines_.pop();
  return states_metric || read_size(line) || read_title(line, heading);
}

bool BoardText::read_lock(const InputLine& line) {
  if (line.word_count() == 0 ||
      !text::is_among(text::lower_case(line.text(line.tokens()[0])), "lock locked"))
    return false;
  lock_ = text::trimmed(std::string_view(line.text()).substr(line.tokens()[0].end), " \t:=");
  lines_.pop();
  return true;
}

/// Reads a goal that comes before its boards.
bool BoardText::read_goal(const InputLine& line, const Heading& heading) {
  if (!heading.goal && !(heading.named_goal && line.is_text())) return false;
  const std::uint64_t number = line.number;
  const bool too_late = boards_ > 0 && goal_place_ != GoalPlace::above;
  if (!too_late) goal_place_ = GoalPlace::above;
  goal_fault_ = too_late ? fmt::format("the goal in line {} may or may not be its goal", number)
                         : fmt::format("its goal, in line {}, cannot be read", number);
  goal_ = take_goal(stated_size());
  if (too_late) {
    text::refuse_input(
        "this goal comes too late for the boards above it; state it first, or give --goal");
  }
  goal_fault_.clear();
  unused_goal_line_ = number;
  header_.title.clear();
  return true;
}

Goal BoardText::take_goal(std::optional<Size> size) {
  const Heading heading(*lines_.peek(0));
  if (heading.unknown_goal) {
    lines_.refuse_first(text::in_quotes(text::trimmed(lines_.peek(0)->text())) +
                        fmt::format(" names no goal; use {} or a board", Goal::kNames));
  }
  if (heading.named_goal || lines_.peek(0)->width() < 2) lines_.pop();
  if (heading.named_goal) return *heading.named_goal;
  const InputLine* const first = lines_.peek(0);
  if (first == nullptr || first->width() + first->packed_width() == 0) {
    text::refuse_input("no board follows the word goal");
  }
  std::string id;
  const Arrangement board =
      BoardLayout(lines_).take(size, id, /*any_numbers=*/!first->may_be_row());
  const bool inverse = heading.cell_of_tile || (heading.positions && header_.cell_of_tile);
  return goal_of(inverse ? inverse_of(board) : board);
}

/// Reads "3", "4 4", "4x2" or "size: 4 x 2".
bool BoardText::read_size(const InputLine& line) {
  if (line.width() > 3 || (layout_.is_one_line() && !has_size_lines_ && !line.size())) return false;
  if (allows_any_numbers() && line.word_count() == 0 && stated_size() &&
      line.width() == stated_size()->width)
    return false;
  const std::string first_word = text::lower_case(line.text(line.tokens()[0]));
  const int other_words = line.word_count() - (first_word == "size" || first_word == "n" ? 1 : 0);
  const std::vector<Token> cells = without_padding(line.cells());
  if (line.size() && line.width() == 0 && other_words == 1) {
    size_ = line.size();
    size_is_ordered_ = true;
  } else if (other_words > 0 || line.width() == 0 || cells[0].kind != Token::Kind::number ||
             layout_.at_grid()) {
    return false;
  } else if (line.width() == 1) {
    if (layout_.at_column()) return false;
    header_.number = cells[0].value;
    size_.reset();
  } else {
    // Two numbers are a size unless they are a row: the next line would then have two as well.
    const Size pair{cells[0].value, cells.back().value};
    if (line.width() == 3 && text::lower_case(line.text(cells[1])) != "x") return false;
    if (std::min(pair.width, pair.height) < Size::kMinSide || lines_.peek(1) == nullptr)
      return false;
    if (lines_.peek(1)->width() == 2 && pair.width != 2 && pair.height != 2) return false;
    size_ = pair;
    size_is_ordered_ = pair.width == pair.height;
  }
  has_size_lines_ = true;
  lines_.pop();
  return true;
}

bool BoardText::read_title(const InputLine& line, const Heading& heading) {
  // "March 3, 2024" is a title, and "start: 4 0 7" is a row.
  if (!line.is_text() && (line.width() > 3 || !line.tokens()[0].is_word())) return false;
  if ((line.width() > 1 && layout_.at_grid()) || layout_.at_column()) return false;
  const bool is_name = !heading.start && !heading.generic && !heading.cell_of_tile;
  if (is_name && !may_be_title(line)) {
    lines_.refuse_first(text::in_quotes(text::trimmed(line.text())) +
                        " is not a board; start a remark with #, or end a title with a colon");
  }
  if (is_name) header_.title = is_spreadsheet_header(line) ? "" : line.title();
  header_.start |= heading.start || (heading.cell_of_tile && !heading.goal);
  header_.positions |= heading.positions;
  header_.cell_of_tile |= heading.cell_of_tile;
  lines_.pop();
  const InputLine* const next = lines_.peek(0);
  if (next != nullptr && next->after_empty_line) header_.title.clear();
  return true;
}

/// Among one-line boards, words are more likely a board gone wrong. A stream's writer counts on an
/// answer to such a line, so until a grid has come, a title must show by itself that it is one.
bool BoardText::may_be_title(const InputLine& line) const {
  const std::string_view text = text::trimmed(line.text());
  if (text.ends_with(':')) return true;
  // One word with many digits is a packed board with a slip in it.
  const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
  if (digits >= 7 && text.find_first_of(" -_.,;\t") == std::string::npos) return false;
  if (layout_.is_serving()) return false;
  if (layout_.is_one_line()) return line.after_empty_line;
  const bool capital = text[0] >= 'A' && text[0] <= 'Z';
  return !lines_.streamed() || boards_ > 0 || capital || digits > 0 || is_spreadsheet_header(line);
}

std::optional<Size> BoardText::stated_size() const {
  if (given_size_) return given_size_;
  if (size_ && size_is_ordered_) return size_;
  return goal_ && goal_fault_.empty() ? goal_->size() : std::nullopt;
}

void BoardText::read_board(ParsedBoard& parsed) {
  const InputLine& line = *lines_.peek(0);
  const Heading heading(line);
  const bool is_column = layout_.at_column();
  ++boards_;
  (void)lines_.take_moves();  // Any moves so far were on lines that were refused.
  header_.start |= heading.start;
  std::optional<Size> size = stated_size();
  // A grid shows its shape, whichever way round the size was written.
  if (size && size_ && !given_size_ && line.width() == size->height && line.may_be_row()) {
    size = Size{size->height, size->width};
  }
  std::string fault;
  try {
    parsed.board = layout_.take(size, parsed.id, allows_any_numbers());
    check_header(parsed, is_column);
    if (header_.cell_of_tile || heading.cell_of_tile) parsed.board = inverse_of(*parsed.board);
  } catch (const Error& error) {
    fault = error.what();
  }
  if (heading.start || heading.generic) parsed.id.clear();
  if (parsed.id.empty() && !layout_.is_one_line()) parsed.id = header_.title;
  parsed.goal = take_goal_below(parsed.board ? parsed.board->size : stated_size());
  if (heading.named_goal) parsed.goal = heading.named_goal;
  if (parsed.wants_moves) take_moves(parsed);
  parsed.metric = parse_metric(heading.metric);
  if (!fault.empty()) text::refuse_input("{}", fault);
}

void BoardText::take_moves(ParsedBoard& parsed) {
  while (lines_.peek(0) != nullptr && lines_.peek(0)->has_only_moves()) lines_.pop();
  if (std::string moves = lines_.take_moves(); !moves.empty()) parsed.moves = {std::move(moves)};
}

void BoardText::check_header(ParsedBoard& parsed, bool is_column) {
  const Size size = parsed.board->size;
  if (is_column && header_.positions && !header_.cell_of_tile) {
    text::refuse_input(
        "these could be the tiles in each cell or the cells of each tile; head the latter "
        "'positions for each tile'");
  }
  if (size_ && size != Size{size_->height, size_->width}) check_size(size, size_);
  const int number = header_.number;
  if (number == 0 || number == size.cells() || number + 1 == size.cells()) return;
  const InputLine* const next = layout_.is_serving() ? nullptr : lines_.peek_in_block(0);
  const bool is_count = boards_ == 1 && (next == nullptr ? !lines_.exhausted() : next->width() > 1);
  if (number != size.width && !is_count && parsed.id.empty()) parsed.id = std::to_string(number);
  if (number == size.width && number > size.height && next == nullptr && !given_size_) {
    text::refuse_input("the side is {}, but there are {} rows", number, size.height);
  }
}

/// Unless the input began with a goal, a goal belongs to the board above it. A stream's board waits
/// for its goal only if it is headed as a start, or if the board before it had a goal.
std::optional<Goal> BoardText::take_goal_below(std::optional<Size> size) {
  const bool required = goal_place_ == GoalPlace::below;
  if (!required && (goal_place_ == GoalPlace::above || boards_ > 1)) return std::nullopt;
  const bool expected = required || header_.start;
  if (!expected && layout_.is_serving()) return std::nullopt;
  const InputLine* const next = expected ? lines_.peek(0) : lines_.peek_in_block(0);
  if (next == nullptr || !Heading(*next).goal) {
    if (required) text::refuse_input("this board has no goal below it, though the one before has");
    return std::nullopt;
  }
  goal_place_ = GoalPlace::below;
  const std::uint64_t number = next->number;
  try {
    return take_goal(size);
  } catch (const Error& error) {
    text::refuse_input("in its goal, in line {}: {}", number, error.what());
  }
}

void BoardText::apply_headings(ParsedBoard& parsed) {
  unused_goal_line_ = 0;
  if (!parsed.goal && !goal_fault_.empty()) text::refuse_input("{}", goal_fault_);
  if (!parsed.goal) parsed.goal = goal_;
  if (!parsed.lock && lock_) parsed.lock = parse_lock(*lock_);
  if (!parsed.metric) parsed.metric = parse_metric(metric_);
}

void BoardText::check_end(ParsedBoard& parsed) {
  if (unused_goal_line_ > 0) {
    parsed.line = std::exchange(unused_goal_line_, 0);
    text::refuse_input("no board follows this goal");
  }
  if (header_.number > 0) text::refuse_input("no board follows this number");
}

}  // namespace loyd::io
