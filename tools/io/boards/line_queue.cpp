#include "tools/io/boards/line_queue.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>
#include <vector>

#include "engine/base/utf8.hpp"
#include "engine/domains/tiles/packed_board.hpp"
#include "tools/io/boards/board_cells.hpp"
#include "tools/io/boards/board_csv.hpp"
#include "tools/io/boards/board_heading.hpp"
#include "tools/io/boards/written_moves.hpp"

namespace loyd::io {
namespace {

/// Some comments state the problem, and to ignore them would give the answer to another one:
/// "# goal: snail", and the header of a table such as "#,board,goal".
void uncomment_statement(std::string& source) {
  if (!source.starts_with('#')) return;
  const std::string comment(text::trimmed(source, "# "));
  const std::optional<TableHeader> header = find_table_header(comment);
  if (header ? header->states_problem : is_statement(comment)) source = comment;
  if (header && comment.starts_with(header->separator)) source = "number" + comment;
}

/// Gives the items of "[[1, 2, ...], [3, 4, ...]]" if they are boards and not rows.
std::vector<std::string> boards_in_list(std::string_view list) {
  const bool nested = list.starts_with("[[[");
  const std::string_view closer = nested ? "]]" : "]";
  std::vector<std::string> items;
  for (std::size_t begin = 0, end = 0; begin < list.size(); begin = end + closer.size()) {
    end = std::min(list.size(), list.find(closer, begin));
    items.emplace_back(text::trimmed(list.substr(begin, end - begin), " ,[]"));
    if (items.size() > 2) continue;
    const BoardLine item(items.back());
    if (item.width() < (nested ? 4 : 9) || !holds_each_tile_once(item.cells())) return {};
  }
  return items;
}

bool is_drawn_rule(std::string_view text) {
  text = text::trimmed(text);
  return text.size() >= 3 && text::trimmed(text, " \t+-=_*~.:|`").empty();
}

}  // namespace

InputLine* LineQueue::peek(std::size_t ahead) {
  while (lines_.size() <= ahead && !ended_) read_line();
  return ahead < lines_.size() ? &lines_[ahead] : nullptr;
}

InputLine* LineQueue::peek_in_block(std::size_t ahead) {
  if (!streamed()) return peek(ahead);
  while (lines_.size() <= ahead && !ended_ && !after_empty_line_) read_line();
  return ahead < lines_.size() && !lines_[ahead].after_empty_line ? &lines_[ahead] : nullptr;
}

void LineQueue::put_back() {
  for (const auto& line : std::views::reverse(lines_)) file_.put_back(line.number, line.source);
  lines_.clear();
  ended_ = false;
}

void LineQueue::read_line() {
  std::optional<std::string_view> text;
  try {
    text = file_.next();
  } catch (const text::LineError& error) {
    return add({}, error.cause());
  }
  ended_ = !text;
  if (ended_) return;
  std::string source(*text);
  uncomment_statement(source);
  if (!is_utf8(source) && !is_utf8(without_comment(source))) {
    return add(std::move(source), "the line is not UTF-8 text; save the file as UTF-8");
  }
  std::vector<std::string> boards;
  if (text::trimmed(source).starts_with("[[")) boards = boards_in_list(text::trimmed(source));
  if (boards.empty()) return add(std::move(source));
  for (std::string& board : boards) add(std::move(board));
}

/// "* * *" is a drawn rule, except among the rows of a goal. A goal's rows end at a line with
/// words, at an empty line, or when they have every tile.
bool LineQueue::follow_goal(const BoardLine& line) {
  if (line.word_count() > 0) {
    const Heading heading(line);
    goal_cells_.reset();
    if (heading.goal && !heading.named_goal) expect_goal();
  }
  if (!goal_cells_) return false;
  std::vector<Token>& cells = *goal_cells_;
  const bool is_empty = text::trimmed(line.text()).empty();
  if ((is_empty && !cells.empty()) || std::ssize(cells) > tiles::kMaxCells) {
    goal_cells_.reset();
    return false;
  }
  std::ranges::copy_if(line.cells(), std::back_inserter(cells), &Token::is_written_cell);
  const bool is_whole =
      (line.width() > 0 && !line.may_be_row()) ||
      (std::cmp_greater(cells.size(), line.width()) &&
       std::ranges::any_of(cells, &Token::is_written_blank) && holds_each_tile_once(cells));
  if (is_whole) goal_cells_.reset();
  return std::ranges::count(line.cells(), Token::Kind::star, &Token::kind) > 1;
}

void LineQueue::add(std::string source, std::string fault) {
  // A brace alone opens a JSON object or a C array, and the next line shows which.
  const std::string_view start = text::trimmed(source, " \t[,");
  const bool after_brace = std::exchange(after_brace_, start == "{");
  const bool has_key = start.find(':') != std::string_view::npos;
  const bool first_member = after_brace && start.starts_with('"') && has_key;
  const bool is_json = first_member || (start.starts_with('{') &&
                                        text::trimmed(start.substr(1)).starts_with('"') && has_key);
  if (first_member) source.insert(0, "[{");

  const bool tokenized = fault.empty() && !is_json;
  InputLine line(tokenized ? std::string_view(source) : "");
  std::optional<MovesInLine> moves = splits_off_moves_ ? find_moves(line) : std::nullopt;
  if (moves) {
    line = InputLine(std::string_view(line.text()).substr(0, moves->offset));
    line.moves = std::move(moves->moves);
  }
  const bool is_row_of_goal = follow_goal(line);
  if (tokenized && !is_row_of_goal && !moves &&
      (line.width() + line.word_count() == 0 || is_drawn_rule(line.text()))) {
    const bool comment = without_comment(source).size() < source.size();
    const bool drawn = !text::trimmed(line.text(), " \t\f\v\x1a,;\"").empty();
    if (!comment) (drawn ? after_rule_ : after_empty_line_) = true;
    return;
  }
  line.number = file_.line();
  line.source = std::move(source);
  line.fault = std::move(fault);
  line.is_json = is_json;
  line.after_empty_line = std::exchange(after_empty_line_, false);
  line.after_rule = std::exchange(after_rule_, false);
  lines_.push_back(std::move(line));
}

}  // namespace loyd::io
