#include "tools/io/boards/board_reader.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "tools/io/boards/board_cells.hpp"

namespace loyd::io {

std::optional<BoardEntry> BoardReader::next() {
  BoardEntry entry = options_.empty_entry();
  ParsedBoard parsed;
  text_.start_entry();
  try {
    if (!parse_next(parsed)) return std::nullopt;
    text_.apply_headings(parsed);
    check_against_options(parsed);
    entry.board = std::move(parsed.board);
    if (parsed.goal && !options_.goal) entry.goal = std::move(*parsed.goal);
    entry.request = std::move(parsed.request);
    if (parsed.metric) entry.metric = *parsed.metric;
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
  const Size size = parsed.board->size();
  check_size(size, options_.size);
  if (parsed.goal && options_.goal && parsed.goal->board(size) != options_.goal->board(size)) {
    text::refuse_input("the input states the goal {:.200}, but --goal is {:.200}",
                       parsed.goal->to_string(), options_.goal->to_string());
  }
  if (parsed.metric && options_.metric && parsed.metric != options_.metric) {
    text::refuse_input("the input states the metric {}, but --metric is {}",
                       metric_name(*parsed.metric), metric_name(*options_.metric));
  }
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

Goal parse_goal(std::string_view text, std::optional<Size> size) {
  if (const auto named = Goal::named(text)) return *named;
  try {
    return parse_board(text, size);
  } catch (const Error& error) {
    text::refuse_input(
        "--goal takes blank-last, blank-first, snail or a board, and {} is none of them: {}",
        text::in_quotes(text), error.what());
  }
}

}  // namespace loyd::io
