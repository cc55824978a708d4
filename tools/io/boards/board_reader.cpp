#include "tools/io/boards/board_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "tools/io/boards/board_cells.hpp"
#include "tools/io/boards/move_reader.hpp"

namespace loyd::io {

std::optional<BoardEntry> BoardReader::next() {
  BoardEntry entry = options_.empty_entry();
  ParsedBoard parsed;
  parsed.wants_moves = options_.reads_moves;
  text_.start_entry();
  try {
    if (!parse_next(parsed)) return std::nullopt;
    text_.apply_headings(parsed);
    check_against_options(parsed);
    if (parsed.goal && !options_.goal) entry.goal = std::move(*parsed.goal);
    Board board = board_for(std::move(*parsed.board), entry.goal);
    entry.request = std::move(parsed.request);
    if (auto& known = entry.request.known_tiles) *known = known_tiles_showing(board, *known);
    entry.board = std::move(board);
    if (parsed.metric) entry.metric = *parsed.metric;
    if (parsed.lock) entry.lock = std::move(*parsed.lock);
    entry.moves = std::move(parsed.moves);
  } catch (const text::LineError& error) {
    parsed.line = error.line();
    entry.error = error.cause();
  } catch (const Error& error) {
    if (error.fault() != Fault::input) throw;
    entry.error = error.what();
  }
  entry.id = std::move(parsed.id);
  entry.place = fmt::format("{}, line {}", name_, parsed.line);
  return entry;
}

/// Reads headings up to the next board, and gives the board to the parser of its format.
bool BoardReader::parse_next(ParsedBoard& parsed) {
  while (true) {
    if (csv_ && csv_->next(text_.stated_size(), parsed)) return true;
    if (json_ && json_->next(text_.stated_size(), parsed)) return true;
    json_.reset();
    const InputLine* const line = lines_.peek(0);
    if (line == nullptr) break;
    parsed.line = line->number;
    if (!line->fault.empty()) lines_.refuse_first(line->fault);
    if (line->is_json) {
      lines_.put_back();
      json_.emplace(file_);
      text_.note_json_object();
    } else if (!read_table_header(*line) && !text_.read_heading()) {
      text_.read_board(parsed);
      return true;
    }
  }
  text_.check_end(parsed);
  return false;
}

bool BoardReader::read_table_header(const InputLine& line) {
  auto header = line.is_text() ? find_table_header(line.source) : std::nullopt;
  if (!header) return false;
  if (text_.has_read_board()) {
    if (!header->states_problem) return false;
    text_.refuse_later_boards(fmt::format("it is below the header in line {}", line.number));
    lines_.refuse_first(
        "a table's header must come before all boards; give the table a file of its own");
  }
  // Above a grid, or above a board with a column for each cell, a header is only a title.
  const InputLine* const row = header->states_problem ? nullptr : lines_.peek(1);
  if (row != nullptr && header->has_one_cell_per_column(row->source)) return false;
  lines_.pop();
  lines_.put_back();
  csv_.emplace(file_, std::move(*header));
  return true;
}

void BoardReader::check_against_options(const ParsedBoard& parsed) const {
  const Size size = parsed.board->size;
  check_size(size, options_.size);
  if (parsed.goal && options_.goal &&
      parsed.goal->arrangement(size) != options_.goal->arrangement(size)) {
    text::refuse_input("the input states the goal {:.200}, but --goal is {:.200}",
                       parsed.goal->to_string(), options_.goal->to_string());
  }
  if (parsed.lock && options_.lock && parsed.lock != options_.lock) {
    text::refuse_input("the input locks other tiles than --lock does");
  }
  if (parsed.metric && options_.metric && parsed.metric != options_.metric) {
    text::refuse_input("the input states the metric {}, but --metric is {}",
                       metric_name(*parsed.metric), metric_name(*options_.metric));
  }
}

Goal BoardReader::read_goal() {
  lines_.expect_goal();
  ParsedBoard parsed;
  if (!parse_next(parsed)) text::refuse_input("it holds no board");
  check_size(parsed.board->size, options_.size);
  if (next()) text::refuse_input("it holds more than one board");
  return Goal(std::move(*parsed.board));
}

Board board_for(Arrangement shown, const Goal& goal) {
  // In a board, a star can only be the blank.
  std::ranges::replace(shown.numbers, kAnyTile, 0);
  try {
    if (goal.is_complete()) return {shown.size, shown.numbers};
  } catch (const Error& error) {
    const bool has_colours =
        2 * std::set(shown.numbers.begin(), shown.numbers.end()).size() <= shown.numbers.size();
    if (!has_colours) throw;
    text::refuse_input("{}; identical tiles need a goal that has them too", error.what());
  }
  Board board = Board::with_identical_tiles(std::move(shown));
  goal.check_tiles(board);
  return board;
}

Board parse_board(std::string_view text, std::optional<Size> size) {
  std::istringstream in{std::string(text)};
  BoardReader reader(in, "", {.size = size});
  std::optional<BoardEntry> entry = reader.next();
  if (!entry) text::refuse_input("it holds no board");
  if (!entry->board) text::refuse_input("{}", entry->error);
  if (reader.next()) text::refuse_input("it holds more than one board");
  return std::move(*entry->board);
}

Goal parse_goal(std::string_view text, std::optional<Size> size, std::string_view subject) {
  if (const auto named = Goal::named(text)) return *named;
  // The rules for boards could take a part of a goal with identical tiles for a size or an id.
  try {
    Goal plain = Goal::parse(text);
    if (!plain.is_complete() && (!size || plain.size() == size)) return plain;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the text has another form.
  }
  std::string cause;
  try {
    std::istringstream in{std::string(text)};
    return BoardReader(in, "", {.size = size}).read_goal();
  } catch (const text::LineError& error) {
    cause = error.cause();
  } catch (const Error& error) {
    cause = error.what();
  }
  text::refuse_input("{} {} or a board, and {} is none of them: {}", subject, Goal::kNames,
                     text::in_quotes(text), cause);
}

}  // namespace loyd::io
