// Internal. The lines of an input that say something, with look-ahead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/io/boards/board_line.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

struct InputLine : BoardLine {
  using BoardLine::BoardLine;

  std::uint64_t number = 0;
  std::string source;                ///< The line as it was written.
  std::string fault;                 ///< Why the line cannot be read. It then has no tokens.
  bool is_json = false;              ///< A JSON object starts here. The line then has no tokens.
  bool after_empty_line = false;     ///< An empty line comes before this one.
  bool after_rule = false;           ///< A drawn rule, or a bracket on its own line, comes before.
  std::optional<std::string> moves;  ///< They have been split off the end of the line.

  [[nodiscard]] bool has_only_moves() const { return moves && tokens().empty(); }
};

/// Passes over empty lines, comments and drawn rules. Every look-ahead waits for its line, so the
/// timing of a stream cannot change what is read.
class LineQueue {
 public:
  /// With `splits_off_moves`, the moves in a line are no part of its text.
  LineQueue(text::TextFile& file, bool splits_off_moves)
      : file_(file), splits_off_moves_(splits_off_moves) {}

  /// Gives the line `ahead` of the first, or null at the end. It stays valid until it is popped.
  InputLine* peek(std::size_t ahead);
  /// Does the same, but in a stream an empty line ends the look-ahead, because the writer may be
  /// waiting for an answer.
  InputLine* peek_in_block(std::size_t ahead);
  InputLine pop() {
    InputLine line = std::move(lines_.front());
    if (const auto& moves = line.moves; moves && !moves->empty())
      moves_ += moves_.empty() ? *moves : ' ' + *moves;
    lines_.pop_front();
    return line;
  }
  /// The moves of the lines that were popped since the last call.
  std::string take_moves() { return std::exchange(moves_, {}); }
  /// Pops the first line, and throws Fault::input.
  [[noreturn]] void refuse_first(std::string cause) {
    pop();
    text::refuse_input("{}", std::move(cause));
  }
  /// Puts the lines that have not been popped back into the file, for another parser.
  void put_back();

  [[nodiscard]] bool streamed() const { return file_.streamed(); }
  /// Whether the input is known to have no more lines. This call does not wait.
  [[nodiscard]] bool exhausted() const { return ended_ && lines_.empty(); }
  /// Says that the next lines are a goal, in which a row of stars is not a drawn rule.
  void expect_goal() { goal_cells_.emplace(); }

 private:
  /// Returns whether the line is a goal's row with several stars.
  bool follow_goal(const BoardLine& line);
  void read_line();
  void add(std::string source, std::string fault = {});

  text::TextFile& file_;
  bool splits_off_moves_;
  std::string moves_;
  std::deque<InputLine> lines_;
  bool after_empty_line_ = false;
  bool after_rule_ = false;
  bool after_brace_ = false;                      // The last line was an opening brace alone.
  std::optional<std::vector<Token>> goal_cells_;  // The cells so far, while a goal is being read.
  bool ended_ = false;
};

}  // namespace loyd::io
